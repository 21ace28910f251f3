"""Dynamic programming over integers: knapsack, coin change and matrix chains."""

MODULUS = 1_000_000_007


def knapsack(items: list[tuple[int, int]], capacity: int) -> int:
    best = [0] * (capacity + 1)
    for weight, value in items:
        for room in range(capacity, weight - 1, -1):
            candidate = best[room - weight] + value
            if candidate > best[room]:
                best[room] = candidate
    return best[capacity]


def ways_to_pay(coins: list[int], amount: int) -> int:
    ways = [1] + [0] * amount
    for coin in coins:
        for total in range(coin, amount + 1):
            ways[total] = (ways[total] + ways[total - coin]) % MODULUS
    return ways[amount]


def chain_cost(sizes: list[int]) -> int:
    n = len(sizes) - 1
    cost = [[0] * n for _ in range(n)]
    for span in range(1, n):
        for i in range(n - span):
            j = i + span
            cost[i][j] = min(
                cost[i][k] + cost[k + 1][j] + sizes[i] * sizes[k + 1] * sizes[j + 1] for k in range(i, j)
            )
    return cost[0][n - 1]


def main() -> None:
    print(knapsack([(i * 37 % 91 + 10, i * 53 % 173 + 5) for i in range(600)], 10_000))
    print(ways_to_pay(list(range(1, 120)), 30_000))
    print(chain_cost([i * 17 % 43 + 2 for i in range(160)]))


main()
