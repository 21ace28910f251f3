"""Tracebacks hold every frame, also of calls that were inlined, with its position and its locals."""

from _support import case, frames


def divide(a, b):
    half = a / 2
    return half // b


def middle(n):
    doubled = n * 2
    return 1 + divide(
        doubled,
        200 - n,
    )


class Thing:
    def __init__(self, n):
        self.n = middle(n)

    @property
    def value(self):
        return middle(self.n)

    def __add__(self, n):
        return middle(n)


def generate(n):
    for i in range(n):
        yield middle(i)


def descend(n, depth):
    return middle(n) if depth == 0 else descend(n, depth - 1) + 1


def report(loop):
    try:
        loop()
    except ZeroDivisionError as error:
        print(frames(error))
        entry = error.__traceback__
        while entry := entry.tb_next:
            frame = entry.tb_frame
            print(" ", frame.f_lineno, {k: v for k, v in frame.f_locals.items() if type(v) in (int, float)})


@report
def calls():
    total = 0.0
    for i in range(300):
        total += middle(i)


@report
def constructor():
    for i in range(300):
        Thing(i)


@report
def getter():
    thing = Thing(0)
    for thing.n in range(300):
        thing.value


@report
def operator():
    thing = Thing(0)
    for i in range(300):
        thing + i


@report
def generator():
    sum(x for x in generate(300))


@report
def recursion():
    [descend(i, 3) for i in range(300)]


@report
def key_function():
    sorted(range(300), key=lambda n: middle(n))


@case
def raised_again():
    def relay(n):
        try:
            middle(n)
        finally:
            n = None

    for i in range(300):
        try:
            relay(200 if i > 100 else 0)
        except ZeroDivisionError as error:
            last = frames(error)
    return last
