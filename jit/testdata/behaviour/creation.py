"""A class whose __new__ is written in Python makes the same objects, also when that returns something else."""

import abc
import collections
import sys

from _support import attempt, case, runs, singles, surprise

Pair = collections.namedtuple("Pair", "left right")


class Shape:
    def __new__(cls, size, kind=None):
        if size < 0:
            raise ValueError(sys._getframe(1).f_code.co_name)
        if size == 1000:
            return size
        self = object.__new__(kind or cls)
        self.size = size * 1.5
        return self

    def __repr__(self):
        return f"{type(self).__name__}{vars(self)}"


class Initialized(Shape):
    def __init__(self, size, kind):
        self.seen = 10 // size


class Stranger:
    __repr__ = Shape.__repr__


class Reverted(Shape):
    __new__ = object.__new__


class Abstract(abc.ABC):
    @abc.abstractmethod
    def missing(self):
        pass


class Bag(set):
    pass


KINDS = [None, Initialized, Stranger, Reverted, Abstract, Bag, int, Pair, 5]
surprise("size, kind: Shape(size, kind)", (2, None), [(size, kind) for size in (2, 0, -1, 1000, 2.5) for kind in KINDS])
surprise("kind: tuple.__new__(kind, (1, []))", (Pair,), singles([*KINDS, tuple, type(sys.flags)]))


@case
def named_tuples():
    table = {Pair(i % 7, str(i % 3)): i for i in range(300)}
    return table[3, "1"], hash(Pair(1, 2)) == hash((1, 2)), Pair(left=1, right=2)


@case
def changed_midway():
    results = []
    for i in range(400):
        if i == 200:
            Shape.__init__ = lambda self, size: setattr(self, "late", True)
        if i == 300:
            Shape.__new__ = lambda cls, size: "replaced"
        results.append(attempt(lambda: Shape(2)))
    return runs(results)
