from collections import OrderedDict, defaultdict, deque

from _support import NAN, attempt, case, pairs, singles, surprise


class Missing(dict):
    def __missing__(self, key):
        return "missing"


KEYS = [1, 1.0, True, 2, "a", (1, 2), (3,), None, NAN, -1, 2**64, [], (1, [])]
TABLE = {1: "one", "a": "A", (1, 2): "pair", NAN: "nan", -2: "same hash as -1"}
for source in ["d[k]", "d.get(k)", "d.get(k, 0)", "k in d", "k not in set(d)", "dict(d).pop(k)", "dict(d).setdefault(k, 5)"]:
    surprise("d, k: " + source, (TABLE, 1), pairs([TABLE, Missing(TABLE), OrderedDict(TABLE)], KEYS))
surprise("a: ([a, *a], (*a, 0), {*a}, {0: a, **dict.fromkeys(a)})", ([1],), singles([(), range(2), [[]], 5]))
surprise("a: {**a}", ({},), singles([Missing(x=1), [], None]))
surprise("a, b: {a: 1, b: 2}", (1, 2), pairs(KEYS[:3] + [[]], KEYS[:3]))
surprise("a: ([x * 2 for x in a if x], {x for x in a}, {x: y for x in a for y in a})", ([0, 1],),
         singles([[], (1.5,), [None], [[1]], 5]))
surprise("a, b: a in b", (1, [1]), pairs([1.0, NAN, "a"], [[1], (NAN,), "abc", range(3), 5]))
surprise("a, i: list(a).pop(i)", ([1, 2], 0), pairs([[], [1, 2]], [0, -1, 2, -3, None]))


@case
def methods():
    items, counts, groups, queue, seen = [], {}, defaultdict(list), deque(maxlen=5), set()
    for i in range(300):
        items.append(i)
        items.insert(0, items.pop() * 2)
        counts[i % 7] = counts.get(i % 7, 0) + 1
        groups[i % 3].append(i)
        queue.append(i)
        seen.add(i % 11)
        seen.discard(i % 13)
    return items[:3], counts, [len(group) for group in groups.values()], queue, sorted(seen)


@case
def append_is_overridden():
    class Doubling(list):
        def append(self, item):
            self.extend([item, item])

    items = []
    for i in range(300):
        if i == 200:
            items = Doubling(items)
        items.append(i)
    return len(items)


@case
def in_place_keeps_identity():
    items = alias = []
    frozen = first = ()
    for i in range(200):
        items += [i]
        frozen += (i,)
    return items is alias, len(alias), first, len(frozen)


@case
def key_changes_the_dict():
    class Key:
        def __hash__(self):
            return 1

        def __eq__(self, other):
            table.clear()
            return False

    table = {1: 1}
    return [attempt(lambda key: table[key], 1 if i < 200 else Key()).split(":")[0] for i in range(201)][-2:], table


@case
def comprehension_scopes():
    x = "outer"
    for n in range(200):
        squares = [last := x * x for x in range(n % 5 + 1)]
        try:
            [1 // (n - 180) for x in range(2)]
        except ZeroDivisionError:
            during = x
    return x, during, squares, last
