"""enumerate and zip over sequences whose type varies from call to call."""

from _support import runs


def numbered(items):
    return [i for i, item in enumerate(items) if item]


def paired(left, right):
    total = 0
    for a, b in zip(left, right):
        total += a * b
    return total


SEQUENCES = [[1, 0, 2], (1, 0, 2), b"\1\0\2"]
print(runs((numbered(SEQUENCES[i % 3]), paired(SEQUENCES[i % 3], SEQUENCES[i % 2])) for i in range(300)))
