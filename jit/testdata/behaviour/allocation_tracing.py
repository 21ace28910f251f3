"""tracemalloc sees the line and the callers of each allocation."""

import sys

print("_tracemalloc" in sys.modules)

import tracemalloc  # noqa: E402


def make(n):
    return b"x" * n


def fill(start_at):
    for i in range(300):
        if i == start_at:
            tracemalloc.start(3)
        made = make(1000 + i)
    return made


for start_at in 200, 0:
    print([frame.lineno for frame in tracemalloc.get_object_traceback(fill(start_at))])
    tracemalloc.stop()
