"""Graphs as arrays: Floyd-Warshall, Bellman-Ford and union-find."""

UNREACHABLE = 10**9


def all_pairs(n: int, edges: list[tuple[int, int, int]]) -> int:
    distance = [[0 if i == j else UNREACHABLE for j in range(n)] for i in range(n)]
    for a, b, length in edges:
        distance[a][b] = min(distance[a][b], length)
    for k in range(n):
        for i in range(n):
            for j in range(n):
                if distance[i][k] + distance[k][j] < distance[i][j]:
                    distance[i][j] = distance[i][k] + distance[k][j]
    return sum(map(sum, distance))


def from_first(n: int, edges: list[tuple[int, int, int]]) -> int:
    distance = [0] + [UNREACHABLE] * (n - 1)
    for _ in range(n - 1):
        for a, b, length in edges:
            if distance[a] + length < distance[b]:
                distance[b] = distance[a] + length
    return max(distance)


def find(parent: list[int], node: int) -> int:
    while parent[node] != node:
        parent[node] = parent[parent[node]]
        node = parent[node]
    return node


def components(n: int) -> int:
    parent = list(range(n))
    count = n
    for i in range(n):
        a, b = find(parent, i * i % n), find(parent, (i * 31 + 7) % n)
        if a != b:
            parent[a] = b
            count -= 1
    return count


def graph(n: int) -> list[tuple[int, int, int]]:
    return [(i, (i * step + 1) % n, (i * 13 + step) % 50 + 1) for i in range(n) for step in (1, 3, 7, 11)]


print(all_pairs(190, graph(190)), from_first(1100, graph(1100)), components(200_003))
