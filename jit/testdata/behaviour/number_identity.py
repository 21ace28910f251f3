"""A function that asks whether two numbers are one object gets the interpreter's answer."""

from _support import INF, NAN, case, runs


def nothing_found(values):
    best = INF
    for value in values:
        if value * 2.0 < best:
            best = value * 2.0
    return best is INF


def least_is_first(a, b):
    return min(a, b) is a


def stored(x, items):
    items[0] = y = x * 1.5
    return items[0] is y


@case
def sentinel():
    return runs(nothing_found([1.0, 2.0] if i % 100 < 70 else []) for i in range(300))


@case
def chosen():
    return runs(least_is_first(1000.5 + i, 1200.0) for i in range(300))


@case
def kept():
    return runs(stored(i, [0.5]) for i in range(300))


def last_found(values, items):
    chosen = 0.0
    for value in values:
        chosen = value if value != 2.0 else chosen * 2.0
    return chosen in items


def stored_twice(x, items):
    items[0] = y = x - x
    return y in items


def aliased(x, flag):
    y = x - x
    z = y if flag else x * 2.0
    return [y] == [z]


def identity(x, depth):
    return x if depth == 0 else identity(x, depth - 1)


@case
def nan_equals_itself_in_containers():
    results = []
    for i in range(400):
        x, wild = (1.0, 1.0) if i < 300 else (NAN, INF)
        results.append((last_found([2.0, 2.0, x], [x]), stored_twice(wild, [i + 0.5]), aliased(wild, i % 2) or i % 2 == 0,
                        min(x, wild * 3.0) in [x], identity(x, 3) in [x]))
    return runs(results)
