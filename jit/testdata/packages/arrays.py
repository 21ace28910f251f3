import numpy as np


def relax(grid, steps):
    for _ in range(steps):
        grid[1:-1] = (grid[:-2] + grid[2:]) / 2
    return grid


def by_element(values):
    total = 0
    for i in range(len(values)):
        if values[i] > 2:
            total += values[i] * 2
    return total


print(relax(np.linspace(0, 1, 9) ** 2, 200).round(6))
for values in [list(range(200)), np.arange(200), np.arange(200, dtype=np.float32), np.arange(200.0)]:
    print(repr(by_element(values)))
print(np.vectorize(lambda x: x * x % 7)(np.arange(300)).sum(), [[1, 2, 3][i] for i in np.arange(200) % 3][-3:])

# numpy reuses an operand whose reference count says that it is a temporary.
large = np.ones(100_000)
for _ in range(150):
    result = large + 1 + large
print(large[0], result[0])
