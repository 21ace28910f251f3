"""A program closes every descriptor, as a daemon does."""

import os


def make(n):
    return eval(f"lambda count: sum([i * {n} for i in range(count)])")


def exercise(first):
    return [[function(100) for _ in range(30)][-1] for function in map(make, range(first, first + 5))]


print(exercise(0))
highest = max(map(int, os.listdir("/proc/self/fd")))
os.closerange(3, highest + 1)
print(exercise(5))
