import cProfile


def fibonacci(n):
    return n if n < 2 else fibonacci(n - 1) + fibonacci(n - 2)


def work():
    return sum(abs(fibonacci(i % 6)) for i in range(300))


work()
with cProfile.Profile() as profile:
    work()
profile.create_stats()
print(sorted((name, calls[:2]) for (_, _, name), calls in profile.stats.items()))
print(work())
