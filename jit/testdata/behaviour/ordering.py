"""Tuples compare, and heaps move their items, exactly as in C; objects without comparisons equal only themselves."""

import enum
import heapq
import random

from _support import NAN, attempt, case, pairs, runs, singles, surprise


class Loud:
    def __init__(self, n):
        self.n = n

    def __lt__(self, other):
        print("less")
        return self.n < getattr(other, "n", other)

    def __repr__(self):
        return f"Loud({self.n})"


class Plain:
    def __repr__(self):
        return type(self).__name__


class Agreeable(Plain):
    __hash__ = object.__hash__

    def __eq__(self, other):
        return True


Color = enum.Enum("Color", "RED GREEN")
ITEMS = [0, -1, 2**40, 2**53 + 1, 2.0**53, 2**70, 0.5, NAN, "a", "é", "", None, True, (1,), (1, "a"), ((((1,),),),), Loud(1)]
for operator in ["<", "<=", "==", "!=", ">"]:
    surprise(f"a, b: (1, a) {operator} (1, b)", (1, 2), pairs(ITEMS, ITEMS[::2]))
    surprise(f"a, b: a {operator} b", ((1, 2), (1, 3)), pairs([(), *singles(ITEMS[::2])], [(), (0, 0), *singles(ITEMS[::3])]))
    surprise(f"a, n: (n + 1, n * 0.5) {operator} a", ((2, 0.5), 1), pairs([(), (2,), (2, 0.5), (2, 1), (2, 0.5, 1), [2]], [1, 3]))

PLAIN = Plain()
OBJECTS = [PLAIN, Plain(), Agreeable(), None, Color.RED, Color.GREEN, int, 1, "a"]
surprise("a, b: (a == b, a != b)", (PLAIN, Color.RED), pairs(OBJECTS, OBJECTS))
TABLE = {PLAIN: 1, int: 2, hash(OBJECTS[1]): 3, OBJECTS[2]: 4, "a": 5}
surprise("a: (a in TABLE, TABLE.get(a), a in set(TABLE))", (PLAIN,), singles(OBJECTS))
SEQUENCES = [(), ("a", "b"), ["x" * 9, None, "é"], (1, 2**70), [1.0, True], ("ab", Agreeable()), "cab", "é" * 20, "z" * 20 + "a"]
for usual in [("a", ("b", "a")), (1, [2, 1]), ("a", "ba")]:
    surprise("a, b: a in b", usual, pairs(["a", "ab", "", "é", "".join("x" * 9), 1, 2**70, 2], SEQUENCES))


def churn(make, steps):
    rng, heap, popped = random.Random(3), [], []
    for step in range(steps):
        if heap and rng.random() < 0.45:
            popped.append(heapq.heappop(heap))
        else:
            heapq.heappush(heap, make(rng, step))
    return heap, popped


@case
def heaps_with_ties():
    return churn(lambda rng, step: (rng.choice([1, 1.0, 2, 2.0, 3]), rng.choice("ab")), 500)


@case
def heaps_of_anything():
    return churn(lambda rng, step: Loud(rng.random()) if step > 290 else 2, 292), attempt(
        churn, lambda rng, step: (1, None if step > 250 else 2), 300)


@case
def empty_heap():
    def pop(heap):
        return heapq.heappop(heap)

    return runs(attempt(pop, [1] if i < 200 else [] if i < 220 else (1,)) for i in range(240))
