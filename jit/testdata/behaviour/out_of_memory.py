"""Running out of memory raises MemoryError, also where compiled code makes its objects late."""

import os
import resource


class Node:
    def __init__(self, value, rest):
        self.value, self.rest = value, rest


def floats(items, n):
    for i in range(n):
        items[i] = i * 1.5


def pairs(items, n):
    for i in range(n):
        items[i] = (i + 1000, None)


def nodes(items, n):
    for i in range(n):
        items[i] = Node(None, None)


def mapped():
    with open("/proc/self/statm") as file:
        return int(file.read().split()[0]) * resource.getpagesize()


# Without memory, CPython may report errors that it had to ignore, and which ones varies from run to run.
os.dup2(os.open(os.devnull, os.O_WRONLY), 2)
unlimited = resource.getrlimit(resource.RLIMIT_AS)
for fill in floats, pairs, nodes:
    items = [None] * 1_000_000
    for _ in range(50):
        fill(items, 100)
    resource.setrlimit(resource.RLIMIT_AS, (mapped() + (4 << 20), unlimited[1]))
    try:
        try:
            fill(items, len(items))
        finally:
            del items
            resource.setrlimit(resource.RLIMIT_AS, unlimited)  # a second MemoryError, put off until here, may come
    except MemoryError:
        print(fill.__name__, "ran out")
