"""Dynamic programming over strings: edit distance and longest common subsequence."""


def sequence(length: int, seed: int) -> str:
    letters = []
    for _ in range(length):
        seed = (seed * 75 + 74) % 65537
        letters.append("ACGT"[seed % 4])
    return "".join(letters)


def edit_distance(a: str, b: str) -> int:
    previous = list(range(len(b) + 1))
    for i, x in enumerate(a, 1):
        current = [i]
        for j, y in enumerate(b, 1):
            current.append(min(previous[j] + 1, current[-1] + 1, previous[j - 1] + (x != y)))
        previous = current
    return previous[-1]


def common_length(a: str, b: str) -> int:
    table = [[0] * (len(b) + 1) for _ in range(len(a) + 1)]
    for i in range(1, len(a) + 1):
        for j in range(1, len(b) + 1):
            if a[i - 1] == b[j - 1]:
                table[i][j] = table[i - 1][j - 1] + 1
            else:
                table[i][j] = max(table[i - 1][j], table[i][j - 1])
    return table[-1][-1]


def main() -> None:
    for seed in range(1, 4):
        a, b = sequence(900, seed), sequence(900, seed + 100)
        print(edit_distance(a, b), common_length(a, b))


main()
