from array import array

from _support import attempt, case, pairs, surprise


class Index:
    def __index__(self):
        return 1

    def __repr__(self):
        return "Index"


class List(list):
    def __getitem__(self, index):
        return "get"

    def __setitem__(self, index, value):
        self.append("set")


def store(items, index, value):
    items = items[:]
    items[index] = value
    return items


INDEXES = [0, 2, 3, -1, -3, -4, 2**32, -2**63, 2**64, True, 1.0, None, Index(), slice(1, None)]
SEQUENCES = [[1, 2.0, "c"], (1, 2, 3), "abc", "a\xe9\u20ac", "ab\U0001f600", b"ab\xff", bytearray(b"ab\xff"),
             range(3), array("d", [1, 2, 3]), array("b", [1, -2, 3]), {0: 1, 2: 3}]
for sequence in SEQUENCES:
    surprise("s, i: s[i]", (sequence, 0), pairs([sequence], INDEXES))
surprise("s, i: s[i]", ([1], 0), pairs(SEQUENCES + [List([1]), [], None, list], [0]))
surprise("s, i: (s[i:], s[:i], s[::-1], s[i:i + 2])", ([1, 2], 1), pairs(SEQUENCES[:7], [0, -1, 9, -9, 2**64]))
for sequence in [[1, 2, 3], bytearray(3), array("d", [0, 0, 0]), array("b", [0, 0, 0])]:
    stores = [(sequence, i, 1) for i in INDEXES] + [(sequence, 0, v) for v in [255, 256, -1, 1.5, True, None, 2**64]]
    surprise("s, i, v: store(s, i, v)", (sequence, 0, 1), stores)


@case
def list_shrinks_under_the_loop():
    items, total = list(range(300)), 0
    try:
        for i in range(len(items)):
            total += items[i]
            if i == 200:
                del items[100:]
    except IndexError as error:
        return total, str(error)


@case
def storage_moves_under_the_loop():
    items, data = [0.0], bytearray(1)
    for i in range(300):
        items[0] += 1.5
        data[0] = i & 255
        if i % 50 == 49:
            items.extend([0.0] * 5000)
            data.extend(bytes(50_000))
    return items[0], data[0]


@case
def aliases_see_stores():
    def bump(a, b, i, j):
        before = a[i]
        b[j] = before + 1
        return a[i] - before

    x, y = [0, 0], [0, 0]
    return sum([bump(x, y if n < 200 else x, 1, 1 if n % 2 else -1) for n in range(300)])


@case
def shared_floats_are_not_overwritten():
    items, kept = [0.5] * 2, []
    for i in range(300):
        items[0] += 1.0
        if i % 100 == 99:
            kept.append(items[0])
    return items, kept


@case
def deletion():
    def remove(items, index):
        del items[index]
        return len(items)

    items = list(range(200))
    return [attempt(remove, items, -1) for _ in range(202)][-3:]
