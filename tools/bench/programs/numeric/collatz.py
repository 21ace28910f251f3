"""Integer loops: the longest Collatz chain, and digit sums."""


def chain_length(n: int) -> int:
    steps = 1
    while n != 1:
        n = n // 2 if n % 2 == 0 else 3 * n + 1
        steps += 1
    return steps


def digit_sum(n: int) -> int:
    total = 0
    while n > 0:
        n, digit = divmod(n, 10)
        total += digit
    return total


def main() -> None:
    best = best_start = digits = 0
    for start in range(1, 100_000):
        length = chain_length(start)
        digits += digit_sum(start * length)
        if length > best:
            best, best_start = length, start
    print(best_start, best, digits)


main()
