"""Bounce balls around a box, with vectors as dataclasses."""

from __future__ import annotations

import math
import sys
import time
from dataclasses import dataclass


@dataclass
class Vector:
    x: float
    y: float

    def __add__(self, other: Vector) -> Vector:
        return Vector(self.x + other.x, self.y + other.y)

    def __sub__(self, other: Vector) -> Vector:
        return Vector(self.x - other.x, self.y - other.y)

    def __mul__(self, factor: float) -> Vector:
        return Vector(self.x * factor, self.y * factor)

    def dot(self, other: Vector) -> float:
        return self.x * other.x + self.y * other.y

    @property
    def length(self) -> float:
        return math.sqrt(self.dot(self))


@dataclass
class Ball:
    position: Vector
    velocity: Vector
    radius: float = 0.5

    def move(self, seconds: float, side: float) -> None:
        self.position += self.velocity * seconds
        if not 0.0 <= self.position.x <= side:
            self.velocity.x = math.copysign(self.velocity.x, side / 2 - self.position.x)
        if not 0.0 <= self.position.y <= side:
            self.velocity.y = math.copysign(self.velocity.y, side / 2 - self.position.y)

    def collide(self, other: Ball) -> bool:
        gap = other.position - self.position
        if gap.length > self.radius + other.radius:
            return False
        closing = (self.velocity - other.velocity).dot(gap)
        if closing <= 0.0:
            return False
        push = gap * (closing / gap.dot(gap))
        self.velocity -= push
        other.velocity += push
        return True


def main() -> None:
    start = time.perf_counter()
    balls = [Ball(Vector(i % 6 * 2.0, i // 6 * 2.0), Vector(i % 5 - 2.0, i % 7 - 3.0)) for i in range(36)]
    collisions = 0
    for _ in range(2000):
        for i, ball in enumerate(balls):
            ball.move(0.01, 12.0)
            for other in balls[:i]:
                collisions += ball.collide(other)
    print(f"{collisions} collisions; the first ball ends at {balls[0].position}")
    print(f"{time.perf_counter() - start:.3f} seconds", file=sys.stderr)


if __name__ == "__main__":
    main()
