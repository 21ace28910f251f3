from _support import NAN, pairs, singles, surprise


class Sized:
    def __init__(self, size):
        self.size = size

    def __len__(self):
        return self.size

    def __repr__(self):
        return f"Sized({self.size})"


class List(list):
    def __len__(self):
        return 99

    def __iter__(self):
        return iter([7])


class Liar:
    __class__ = int

    def __repr__(self):
        return "Liar"


THINGS = [[], [3, 1.5], (2, 1), "b\u20ac", b"ab", {1: 2}, {4}, range(3), List([1]), Sized(-1), Sized(2**70), 5, None]
for name in "len sum min max sorted list tuple any all".split():
    surprise(f"a: {name}(a)", ([1, 2],), singles(THINGS))
surprise("a: sum(a)", ([1.0],), singles([[0.1] * 10, [1e100, 1.0, -1e100], [2**62] * 3, [1, 0.5, True], [-0.0]]))
surprise("a: sum(x for x in a)", ([1.0],), singles([[0.1] * 10, [1e100, 1.0, -1e100], [2**62] * 3, [], ["s"]]))
surprise("a: (max(x for x in a), any(x for x in a), all(x for x in a))", ([1],), singles([[], [NAN, 1], [0, NAN]]))
surprise("a: chr(a)", (65,), singles([0, 255, 256, 0xD800, 0x10FFFF, 0x110000, -1, 2**40, 1.0]))
surprise("a: ord(a)", ("a",), singles(["", "ab", "\xff", "\U0001f600", b"a", 1]))
SCALARS = [True, -2**63, 2.9, -2.9, "12", " 1_0 ", "x", None, b"7"]
for name in "int float str bool abs type repr callable".split():
    surprise(f"a: {name}(a)", (3,), singles(SCALARS))
surprise("a: hash(a)", (3,), singles([-1, 2**61 - 1, 2**61, 1.0, (1, 2), []]))
surprise("a, b: isinstance(a, b)", (1, int), pairs([True, 1.0, Liar(), List()], [int, (str, list), int | None, 5]))
surprise("a, b: (hasattr(a, b), getattr(a, b, 0))", (1, "real"), pairs([2, Sized(1)], ["real", "size", 3]))
surprise("a: next(iter(a), 0)", ([1],), singles(THINGS))
