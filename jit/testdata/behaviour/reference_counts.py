"""No path gains or loses a reference."""

import sys

from _support import attempt


class Thing:
    def __init__(self, value=None):
        self.value = value

    def get(self, other=None):
        return self.value

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        return True


def identity(value, *rest, default=None, **options):
    return value


def generate(value):
    yield value
    yield value


BODIES = [
    "y = x; z = y; y = None",
    "y = x if i % 2 else i",
    "y = x or i; z = i and x",
    "items = [x, x]; items[0] = i; items.append(x); items.pop(); items[1:]",
    "a, b = x, (x, i); c, d = b; e, *f = [x, x, x]",
    "table = {x: x}; table[x] = i; table.get(x); table.setdefault(i, x); del table[x]; x in {x}",
    "thing = Thing(x); thing.value = thing.get(x); del thing.value",
    "identity(x); identity(i, x, default=x, other=x); identity(*[x], **{'k': x})",
    "(lambda: x)(); [x for _ in range(2)]",
    "for y in generate(x): break",
    "for a, (b, c) in enumerate(zip([x], (x,))): pass",
    "for k, v in {x: x}.items(): continue",
    "with Thing(x) as thing: [x, x, 1 // (i % 3)]",
    "with Thing(): identity(x, Thing(x).missing)",
    "with Thing(): raise KeyError(x)",
    "with Thing(): a, b = x, x, x",
    "with Thing(): Thing(x, x)",
    "with Thing(): y = x + i; z = max(x, x); w = abs(x); v = -x; u = float(x); x < i",
    "y = (x, (2**62 + i) * (i // 100), x)",
    "f'{x!s:.1}'; isinstance(x, Thing); type(x)",
    "if i == 199: return x",
]
for body in BODIES:
    namespace = dict(globals())
    exec(f"def loop(x):\n  for i in range(200):\n    {body}", namespace)
    changes = []
    for value in [Thing(), float("1.5"), int("123456789"), "-".join("ab")]:
        before = sys.getrefcount(value)
        attempt(namespace["loop"], value)
        changes.append(sys.getrefcount(value) - before)
    print(body, changes)


def seen_from_inside(thing):
    counts = set()
    for i in range(200):
        alias, pair = thing, (thing, i)
        counts.add(sys.getrefcount(thing))
        del alias, pair
        counts.add(sys.getrefcount(thing))
    return sorted(counts)


print(seen_from_inside(Thing()))
