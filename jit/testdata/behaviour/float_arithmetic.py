from _support import FLOATS, pairs, singles, surprise

for symbol in "+ - * / // % **".split():
    surprise(f"a, b: a {symbol} b", (7.5, 2.0), pairs(FLOATS, FLOATS))
for source in ["divmod(a, b)", "min(a, b)", "max(a, b)", "a * b + 0.1", "(a + b) - b"]:
    surprise("a, b: " + source, (7.5, 2.0), pairs(FLOATS, FLOATS))
for source in ["-a", "abs(a)", "a + 0.0", "0.0 - a", "a * 0.0", "a * 1", "a - a", "a / 3.0", "a / 4", "a ** 2", "a ** 0.5",
               "a ** -1", "a ** 3", "a ** -1.5", "a % 1.0", "a // 1", "int(a)", "round(a)", "round(a, 1)", "bool(a)",
               "not a", "1 if a else 2", "a.is_integer()", "a is a", "[a] == [a]", "a in (a,)"]:
    surprise("a: " + source, (7.5,), singles(FLOATS + [2.675, 0.49999999999999994, 1e200]))
