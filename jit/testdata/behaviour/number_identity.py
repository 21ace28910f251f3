"""A function that asks whether two numbers are one object gets the interpreter's answer."""

from _support import INF, case, runs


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
