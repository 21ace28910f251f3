from _support import case, singles, surprise


def two(value):
    a, b = value
    return a, b


def starred(value):
    a, *b, c = value
    return a, b, c


def nested(value):
    (a, b), [c] = value
    return a, b, c


class Tuple(tuple):
    def __iter__(self):
        return iter("xy")


VALUES = singles([(), (1,), (1, 2), [1, 2], (1, 2, 3), [1, 2, 3, 4], "ab", {1: 2, 3: 4}, range(2), Tuple((1, 2)), 5, None])
for usual in [(1, 2), [1.0, 2.0]]:
    surprise("v: two(v)", (usual,), VALUES)
    surprise("v: starred(v)", (usual,), VALUES)
surprise("v: nested(v)", (((1, 2), [3]),), singles([("ab", "c"), ((1,), [3]), ((1, 2), []), (1, 2)]))


@case
def targets_are_stored_in_order():
    items, i = list(range(10)), 0
    for n in range(300):
        i, items[i] = (i + 3) % 10, n
        items[0], items[items[0] % 10] = items[1], items[0]
    return items, i


@case
def returned_pair_changes_shape():
    def split(n):
        return (n, n + 0.5) if n < 200 else (n, n, n)

    try:
        for n in range(300):
            a, b = split(n)
    except ValueError as error:
        return n, a, b, str(error)
