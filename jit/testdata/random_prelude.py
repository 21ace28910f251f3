"""What the loops of TestRandomPrograms use. They are appended to this file."""

import sys

sys.set_int_max_str_digits(0)
LIMIT = 1000


class Int(int):
    def __neg__(self):
        return 0.5


class Box:
    alive = 0

    def __init__(self, value):
        self.value = value
        Box.alive += 1

    def __del__(self):
        type(self).alive -= 1

    def __repr__(self):
        return f"Box({self.value!r})"

    def __add__(self, other):
        return Box(other)

    def __radd__(self, other):
        return other

    def __lt__(self, other):
        return self.value < other

    def __enter__(self):
        return self

    def __exit__(self, kind, error, traceback):
        return kind is ZeroDivisionError

    def plus(self, other):
        return self.value + other


def add(a, b=1):
    return a + b


def choose(first, *, second):
    return first if first > second else second


def twice(value):
    yield value
    yield value


def is_private(value):
    """Say whether only this program can refer to a value, so that its count is the program's doing."""
    return type(value) in (float, Box, Int) or type(value) is int and abs(value) > 1000


def check(*inputs):
    def run(loop):
        rows = [(i, *[make(i) for make in inputs]) for i in range(300)]
        # Compiled code may hand out a copy of a constant number.
        constants = {repr(constant) for make in inputs for constant in make.__code__.co_consts}
        watched = [value for row in rows for value in row if is_private(value) and repr(value) not in constants]
        for _ in range(2):
            log = []
            result = loop(rows, log)
            print(loop.__name__, result, Box.alive, *log, sep="\n")
            del result, log
            print([sys.getrefcount(value) for value in watched], Box.alive)

    return run
