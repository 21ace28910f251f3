"""Draw the Mandelbrot set, and say how long that took."""

import sys
import time

SHADES = " .:-=+*#%"
LIMIT = 1000
SAMPLES = 4


def escape_time(cx: float, cy: float) -> int:
    x = y = 0.0
    for step in range(LIMIT):
        if x * x + y * y > 4.0:
            return step
        x, y = x * x - y * y + cx, 2.0 * x * y + cy
    return LIMIT


def shade(column: int, row: int, width: int, height: int) -> str:
    total = 0
    for i in range(SAMPLES):
        for j in range(SAMPLES):
            cx = -2.1 + 2.8 * (column + i / SAMPLES) / width
            cy = -1.1 + 2.2 * (row + j / SAMPLES) / height
            total += escape_time(cx, cy)
    mean = total // (SAMPLES * SAMPLES)
    return SHADES[min(len(SHADES) - 1, max(0, mean.bit_length() - 2))]


def main() -> None:
    width, height = 76, 24
    start = time.perf_counter()
    for row in range(height):
        print("".join(shade(column, row, width, height) for column in range(width)).rstrip())
    print(f"{time.perf_counter() - start:.3f} seconds", file=sys.stderr)


if __name__ == "__main__":
    main()
