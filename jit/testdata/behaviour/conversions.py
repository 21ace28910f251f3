"""Conversions, operator's functions and bound built-in methods give CPython's results and errors."""

import collections
import operator  # noqa: F401 (the sources below use it)

from _support import FLOATS, INTS, attempt, case, pairs, runs, singles, surprise

Point = collections.namedtuple("Point", "x y")


class Backward(tuple):
    def __iter__(self):
        return reversed(self[:])


class Row(list):
    pass


surprise("a: (str(a), f'{a}', f'{a!s}')", (12,), singles([*INTS, True, "x", 1.5, None]))
TEXTS = ["0", "-7", "007", "-", "", "+1", " 1", "1_0", "٣", "9" * 18, "-" + "9" * 18, "9" * 19, "1.5", "1\0", b"1"]
surprise("a: int(a)", ("12",), singles(TEXTS))
surprise("a: round(a)", (1.25,), singles([*FLOATS, 3.5, -2.5, 2.0**51 - 0.5, 2.0**52 - 0.5, 0.49999999999999994, 7, True]))
surprise("a: (a < float('inf'), float('-Infinity'))", (1,), singles(FLOATS[-3:]))
SEQUENCES = [(), (1,), (1, 2), (1, 2, 3), [1, 2], "ab", Point(1, 2), Backward((1, 2)), Row([1, 2]), Row(), {1: 2, 3: 4}, 5,
             collections.deque(), collections.deque([1]), collections.Counter(), collections.Counter("a")]
for usual in [(1, 2), [1, 2], Point(1, 2)]:
    for source in ["list(a)", "tuple(a)", "[x - y for x, y in [a]]", "[(x, y, z) for x, *y, z in [a]]", "(a[1], a[-1:], a[::-1])",
                   "(a + a, a * 2)", "a.__class__"]:
        surprise("a: " + source, (usual,), singles(SEQUENCES))
for usual in SEQUENCES[-4:] + [Row([1])]:
    surprise("a: (not a, len(a))", (usual,), singles(SEQUENCES))
for name in ["add", "sub", "mul", "truediv", "floordiv", "mod", "pow", "lshift", "and_", "lt", "ne"]:
    surprise(f"a, b: operator.{name}(a, b)", (7, 2), pairs([0, -3, 2**62, 1.5, True], [0, -2, 3, 0.5]))
surprise("a: operator.index(a)", (7,), singles([True, 1.0, 2**70]))


@case
def bound_methods():
    def use(items, table):
        add, take, get = items.append, items.pop, table.get
        add(get(1))
        add(get(5, "absent"))
        return take(), items

    tables = [{1: 2}] * 200 + [collections.defaultdict(int), collections.UserDict({5: 1})]
    return runs(use(Row() if i > 190 else [], table) for i, table in enumerate(tables))


@case
def keyword_defaults():
    def scaled(x, *, by=2, plus=0):
        return x * by + plus

    def call():
        return scaled(1), scaled(1, plus=1)

    results = []
    for change in [lambda: 0, lambda: scaled.__kwdefaults__.update(by=3), lambda: scaled.__kwdefaults__.pop("plus"),
                   lambda: setattr(scaled, "__kwdefaults__", None)]:
        change()
        results += [attempt(call) for _ in range(150)]
    return runs(results)


def walk(table, action):
    seen = []
    for key, value in table.items():
        seen.append(key + value)
        action(table, key)
    return seen, [key for key in table], sum(value for value in table.values())


@case
def dictionaries_that_change_in_a_loop():
    def swap(table, key):
        del table[key]
        table[key + 10] = 0

    holder = Row()
    holder.a = holder.b = ""
    for _ in range(200):
        walk({1: 2, 3: 4, 5: 6}, lambda table, key: None)
    actions = [lambda table, key: table.update({5: 0}), lambda table, key: table.pop(key), swap, dict.setdefault]
    holed = dict.fromkeys(range(9), 1)
    del holed[0], holed[4], holed[8]
    return [attempt(walk, table, action) for action in actions for table in ({1: 2, 3: 4, 5: 6}, holed.copy())], attempt(
        walk, vars(holder), dict.get)


surprise("a: (a.__dict__, a.__weakref__, a.__class__)", (Row(),), singles([Row(), 1]))
