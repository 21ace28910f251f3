"""Small float functions passed as values: Simpson's rule, Runge-Kutta and Newton's method."""

import math
from collections.abc import Callable


def simpson(f: Callable[[float], float], a: float, b: float, intervals: int) -> float:
    h = (b - a) / intervals
    total = f(a) + f(b)
    for i in range(1, intervals):
        total += (4 if i % 2 else 2) * f(a + i * h)
    return total * h / 3


def damped(x: float) -> float:
    return math.exp(-x / 5) * math.cos(x) + math.sqrt(x)


def oscillator(x: float, v: float) -> tuple[float, float]:
    return v, 1.5 * (1 - x**2) * v - x


def runge_kutta(x: float, v: float, dt: float, steps: int) -> float:
    for _ in range(steps):
        ax, av = oscillator(x, v)
        bx, bv = oscillator(x + dt / 2 * ax, v + dt / 2 * av)
        cx, cv = oscillator(x + dt / 2 * bx, v + dt / 2 * bv)
        dx, dv = oscillator(x + dt * cx, v + dt * cv)
        x += dt / 6 * (ax + 2 * bx + 2 * cx + dx)
        v += dt / 6 * (av + 2 * bv + 2 * cv + dv)
    return x


def cube_root(value: float) -> float:
    guess = value
    while abs(guess * guess * guess - value) > 1e-9 * value:
        guess -= (guess * guess * guess - value) / (3 * guess * guess)
    return guess


def main() -> None:
    print(f"{simpson(damped, 0.0, 20.0, 700_000):.6f} {simpson(lambda x: 4 / (1 + x * x), 0.0, 1.0, 700_000):.9f}")
    print(f"{runge_kutta(1.0, 0.0, 0.0001, 200_000):.6f}")
    print(f"{sum(cube_root(float(n)) for n in range(1, 50_000)):.2f}")


main()
