from collections import OrderedDict, deque

from _support import attempt


class Point:
    __match_args__ = ("x", "y")

    def __init__(self, x, y):
        self.x, self.y = x, y


class Broken:
    __match_args__ = ["x"]


def classify(value):
    match value:
        case None | True:
            return "singleton"
        case 0 | 1.5 | "text":
            return "literal"
        case int(n) if n > 100:
            return "large", n
        case []:
            return "empty"
        case [x, [y, *_]]:
            return "nested", x, y
        case [first, *middle, last]:
            return "sequence", first, middle, last
        case {"kind": "a", "value": v, **others}:
            return "mapping", v, others
        case Point(0, y=y) | Point(y, 0):
            return "axis", y
        case Point() as point:
            return "point", point.x
        case Broken(x):
            return x
        case str() | bytes():
            return "string"
    return "nothing"


VALUES = [None, True, False, 0.0, 1.5, "text", "ab", 101, 2**70, 5, [], (1, (2, 3)), (1, 2), deque([1, 2, 3]), range(4),
          {"kind": "a", "value": 1, "z": 2}, OrderedDict(kind="a", value=2), {"kind": "b"}, Point(0, 1), Point(2, 0),
          Point(3, 4), Broken(), b"ab"]
for _ in range(150):
    classify(Point(0, 1))
for _ in range(10):
    print([attempt(classify, value) for value in VALUES])
