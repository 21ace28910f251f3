"""Functions as values: decorators, composition, key functions and context managers."""

from __future__ import annotations

import functools
from collections.abc import Callable

Step = Callable[[int], int]


class Meter:
    def __init__(self) -> None:
        self.depth = self.entries = 0

    def __enter__(self) -> Meter:
        self.depth += 1
        self.entries += 1
        return self

    def __exit__(self, *exception: object) -> None:
        self.depth -= 1


METER = Meter()


def metered(function: Callable[..., int]) -> Callable[..., int]:
    @functools.wraps(function)
    def wrapper(*args: object, **kwargs: object) -> int:
        with METER:
            return function(*args, **kwargs)

    return wrapper


def compose(first: Step, second: Step) -> Step:
    return lambda value: second(first(value))


def affine(scale: int, shift: int) -> Step:
    return lambda value: (value * scale + shift) % 10_007


def running_total() -> Step:
    total = 0

    def add(value: int) -> int:
        nonlocal total
        total += value
        return total

    return add


@metered
def clamp(value: int, low: int = 100, high: int = 9000) -> int:
    return max(low, min(value, high))


def main() -> None:
    add = running_total()
    for seed in range(500):
        scramble = functools.reduce(compose, [affine(seed + k, k) for k in range(1, 6)])
        values = [clamp(value, high=8000) for value in map(scramble, range(1000)) if value % 3]
        values.sort(key=lambda value: (value % 10, -value))
        add(sum(add(value) % 7 for value in filter(lambda value: value & 1, values)))
    print(add(0), METER.entries)


main()
