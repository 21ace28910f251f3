"""Floats in nested lists: matrix products and Gaussian elimination."""

Matrix = list[list[float]]


def multiply(a: Matrix, b: Matrix) -> Matrix:
    rows, inner, columns = len(a), len(b), len(b[0])
    product = [[0.0] * columns for _ in range(rows)]
    for i in range(rows):
        for j in range(columns):
            total = 0.0
            for k in range(inner):
                total += a[i][k] * b[k][j]
            product[i][j] = total
    return product


def solve(matrix: Matrix, rhs: list[float]) -> list[float]:
    n = len(matrix)
    a = [row + [value] for row, value in zip(matrix, rhs)]
    for column in range(n):
        pivot = column
        for row in range(column + 1, n):
            if abs(a[row][column]) > abs(a[pivot][column]):
                pivot = row
        a[column], a[pivot] = a[pivot], a[column]
        for row in range(column + 1, n):
            factor = a[row][column] / a[column][column]
            for k in range(column, n + 1):
                a[row][k] -= factor * a[column][k]
    x = [0.0] * n
    for row in reversed(range(n)):
        x[row] = (a[row][n] - sum(a[row][k] * x[k] for k in range(row + 1, n))) / a[row][row]
    return x


def main() -> None:
    n = 180
    a = [[1.0 / (1 + abs(i - j)) + (i * j % 7) / 100 for j in range(n)] for i in range(n)]
    for _ in range(2):
        x = solve(multiply(a, a), [float(i) for i in range(n)])
        a[0][0] += 1.0
        print(f"{x[0]:.6f} {x[-1]:.6f}")


main()
