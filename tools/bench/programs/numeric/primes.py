"""A sieve in a bytearray, Euler's totient in a list, and trial division."""


def sieve(limit: int) -> list[int]:
    composite = bytearray(limit + 1)
    primes = []
    for n in range(2, limit + 1):
        if not composite[n]:
            primes.append(n)
            for multiple in range(n * n, limit + 1, n):
                composite[multiple] = 1
    return primes


def totients(limit: int) -> list[int]:
    phi = list(range(limit + 1))
    for n in range(2, limit + 1):
        if phi[n] == n:
            for multiple in range(n, limit + 1, n):
                phi[multiple] -= phi[multiple] // n
    return phi


def is_prime(n: int) -> bool:
    divisor = 2
    while divisor * divisor <= n:
        if n % divisor == 0:
            return False
        divisor += 1
    return n > 1


def main() -> None:
    print(len(sieve(3_000_000)), sum(totients(300_000)), sum(1 for n in range(180_000) if is_prime(n)))


main()
