"""Stencils: heat spreading over a plate, and a wave along a string."""

import math


def heat(size: int, steps: int) -> float:
    grid = [[100.0 if i == 0 else 0.0 for _ in range(size)] for i in range(size)]
    for _ in range(steps):
        updated = [row[:] for row in grid]
        for i in range(1, size - 1):
            above, row, below = grid[i - 1], grid[i], grid[i + 1]
            for j in range(1, size - 1):
                updated[i][j] = row[j] + 0.2 * (above[j] + below[j] + row[j - 1] + row[j + 1] - 4 * row[j])
        grid = updated
    return grid[size // 8][size // 2]


def wave(points: int, steps: int) -> float:
    height = [math.sin(math.pi * i / (points - 1)) ** 9 for i in range(points)]
    speed = [0.0] * points
    for _ in range(steps):
        for i in range(1, points - 1):
            speed[i] += 0.25 * (height[i - 1] - 2.0 * height[i] + height[i + 1])
        for i in range(points):
            height[i] += speed[i]
    return max(height)


print(f"{heat(100, 300):.8f} {wave(1000, 2000):.8f}")
