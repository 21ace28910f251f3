"""Count the ways to place N queens on a chessboard, by backtracking."""

import sys
import time


def place(row: int, size: int, columns: list[bool], rising: list[bool], falling: list[bool]) -> int:
    if row == size:
        return 1
    count = 0
    for column in range(size):
        up, down = row + column, row - column + size
        if columns[column] or rising[up] or falling[down]:
            continue
        columns[column] = rising[up] = falling[down] = True
        count += place(row + 1, size, columns, rising, falling)
        columns[column] = rising[up] = falling[down] = False
    return count


def main() -> None:
    start = time.perf_counter()
    for size in range(4, 13):
        count = place(0, size, [False] * size, [False] * (2 * size), [False] * (2 * size))
        print(f"{size} queens: {count} solutions")
    print(f"{time.perf_counter() - start:.3f} seconds", file=sys.stderr)


if __name__ == "__main__":
    main()
