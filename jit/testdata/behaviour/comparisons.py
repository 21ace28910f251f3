from _support import FLOATS, INTS, pairs, singles, surprise

EVERY = "a, b: (a < b, a <= b, a == b, a != b, a > b, a >= b)"
BRANCHES = "a, b: (1 if a < b else 0, 1 if not a <= b else 0, 1 if a == b else 0, 1 if a != b else 0, 0 <= a < b)"
for source in [EVERY, BRANCHES]:
    surprise(source, (1, 2), pairs(INTS, INTS))
    surprise(source, (1.0, 2.0), pairs(FLOATS, FLOATS))
    surprise(source, (1, 2.0), pairs(INTS + [10**400], FLOATS))
    surprise(source, (1.0, 2), pairs(FLOATS, INTS))
TEXTS = ["", "a", "ab", "b", "\xe9", "\u20ac", "\U0001f600", "".join(["a", "b"]), b"a", None]
surprise(EVERY, ("x", "y"), pairs(TEXTS, TEXTS))
surprise(EVERY, ((1, 2), (1, 3)), pairs([(), (1,), (1, 2.0), (1, "x")], [(1, 2), [1, 2]]))


class Odd:
    def __init__(self, truth):
        self.truth = truth

    def __bool__(self):
        return self.truth

    def __lt__(self, other):
        return self

    def __repr__(self):
        return f"Odd({self.truth})"


VALUES = [0, 2**64, 0.0, "", "x", (), [0], {}, set(), b"", None, range(0), Odd(True), Odd(False), Odd(1)]
for usual in [1, 1.5, "x", [1], None, True]:
    surprise("a: (not a, a and 1, a or 2, a is None)", (usual,), singles(VALUES))
surprise("a: 1 if a < 5 else 0", (1,), singles(VALUES))
