from _support import INTS, pairs, singles, surprise

for symbol in "& | ^".split():
    surprise(f"a, b: a {symbol} b", (17, 5), pairs(INTS, INTS))
for symbol in ["<<", ">>"]:
    surprise(f"a, b: a {symbol} b", (17, 5), pairs(INTS, [-1, 0, 1, 30, 31, 32, 33, 62, 63, 64, 65, 128, 256]))
surprise("a, b: a >> b", (17, 5), pairs([5, -5], [2**32, 2**63, 2**70]))
for source in ["~a", "a << 1", "a << 40", "a >> 63", "a >> 64", "(a << 13) & 0xFFFFFFFF", "a & -a", "a.bit_length()",
               "(a * 6364136223846793005 + 1) & 0xFFFFFFFFFFFFFFFF", "(a * 0x01000193) & 0xFFFFFFFF", "a.bit_count()",
               "(a * 6364136223846793005) % 2**64 >> 33", "(a * a) % 1000000007", "(a ^ (a >> 7)) & 255"]:
    surprise("a: " + source, (17,), singles(INTS))
