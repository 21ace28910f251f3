"""Graph search on dicts, sets and tuples: breadth first and A*."""

import heapq
from collections import deque
from collections.abc import Iterator

Cell = tuple[int, int]
SIZE = 160


def neighbours(cell: Cell, costs: dict[Cell, int]) -> Iterator[Cell]:
    x, y = cell
    for dx, dy in ((1, 0), (0, 1), (-1, 0), (0, -1)):
        step = (x + dx, y + dy)
        if step in costs:
            yield step


def reachable(start: Cell, costs: dict[Cell, int]) -> int:
    seen = {start}
    queue = deque([start])
    while queue:
        for cell in neighbours(queue.popleft(), costs):
            if cell not in seen:
                seen.add(cell)
                queue.append(cell)
    return len(seen)


def cheapest(start: Cell, goal: Cell, costs: dict[Cell, int]) -> int:
    best = {start: 0}
    frontier = [(0, start)]
    while frontier:
        _, cell = heapq.heappop(frontier)
        if cell == goal:
            return best[cell]
        for step in neighbours(cell, costs):
            cost = best[cell] + costs[step]
            if cost < best.get(step, 1 << 30):
                best[step] = cost
                heapq.heappush(frontier, (cost + abs(goal[0] - step[0]) + abs(goal[1] - step[1]), step))
    return -1


def main() -> None:
    for seed in range(1, 8):
        costs = {
            (x, y): (x * y + seed) % 9 + 1
            for x in range(SIZE)
            for y in range(SIZE)
            if x == y or (x * x + 3 * y * seed + x * y) % 11 != 0
        }
        print(reachable((0, 0), costs), cheapest((0, 0), (SIZE - 1, SIZE - 1), costs))


main()
