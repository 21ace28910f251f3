from _support import INTS, pairs, singles, surprise

for symbol in "+ - * // % /".split():
    surprise(f"a, b: a {symbol} b", (17, 5), pairs(INTS, INTS))
surprise("a, b: divmod(a, b)", (17, 5), pairs(INTS, INTS))
for source in ["-a", "+a", "abs(a)", "a * a + a", "a + 1 - 1", "a - a", "0 - a", "float(a)"]:
    surprise("a: " + source, (17,), singles(INTS))
surprise("a, b: a ** b", (3, 2), pairs(INTS, [-2, -1, 0, 1, 2, 3, 31, 62, 63, 64]))
surprise("a, b: pow(a, b, 1000003)", (3, 2), pairs(INTS, [-1, 0, 2, 2**64]))
