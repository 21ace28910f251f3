"""Ints with floats, bools, subclasses and things that are no numbers."""

from _support import FLOATS, INTS, pairs, surprise


class Int(int):
    def __add__(self, other):
        return "Int.add"

    def __rmul__(self, other):
        return "Int.rmul"

    def __gt__(self, other):
        return "Int.gt"


class Float(float):
    def __radd__(self, other):
        return "Float.radd"


for symbol in "+ * / // %".split():
    surprise(f"a, b: a {symbol} b", (3, 2.0), pairs(INTS + [10**400], FLOATS[::2]))
    surprise(f"a, b: b {symbol} a", (3, 2.0), pairs([0, -3, 2**53 + 1], FLOATS))
ODD = [True, False, Int(4), Float(4), 2j, None, "s", 3, 2.5]
for source in ["a + b", "a * b", "a < b", "a & b", "max(a, b)"]:
    surprise("a, b: " + source, (3, 2), pairs(ODD, ODD))
surprise("a, b: a + b", (3.0, 2.0), pairs(ODD, ODD))
surprise("a, b: (a & b, a | b, a ^ b, a + b, -a, a * 1.5)", (True, False), pairs([True, False, 1], [True, False, 1]))
surprise("a, b: (min(a, b), max(a, b))", (1, 2.0), pairs([1, 1.0, True], [1, 1.0, True]))
