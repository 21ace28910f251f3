"""RecursionError comes at the same depth."""

import sys

from _support import attempt, frames

depth = 0


def direct(n):
    global depth
    depth += 1
    return 0 if n == 0 else direct(n - 1) + 1


def leaf(n):
    return n - 1


def with_leaf(n):
    global depth
    depth += 1
    return 0 if n == 0 else with_leaf(leaf(n)) + 1


def pure(n):
    return 0 if n == 0 else pure(n - 1) + 1


def mutual(n):
    global depth
    depth += 1
    return (lambda: mutual(n - 1))() if n else 0  # a comparison counts as a call until the interpreter specializes it


class Chain:
    def method(self, n):
        global depth
        depth += 1
        return n and self.method(n - 1)


def generate(n):
    global depth
    depth += 1
    if n:
        yield from generate(n - 1)
    yield n


def catching(n):
    try:
        return catching(n + 1)
    except RecursionError:
        return n


for limit in [1000, 137]:
    sys.setrecursionlimit(limit)
    for function in [direct, with_leaf, pure, mutual, Chain().method, lambda n: [*generate(n)]]:
        for _ in range(20):
            function(20)
        depth = 0
        try:
            function(5000)
        except RecursionError as error:
            # On 3.11 a comparison that the interpreter has yet to specialize can be what raises.
            print(depth, str(error).removesuffix(" in comparison"), len(frames(error)), frames(error)[-1][:2])
    print(catching(0), catching(0), [attempt(pure, n)[:14] for n in range(limit - 6, limit)])


def lower_the_limit(n):
    return attempt(sys.setrecursionlimit, 30) if n == 0 else lower_the_limit(n - 1)


print(lower_the_limit(100))
