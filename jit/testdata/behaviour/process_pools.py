import multiprocessing


def work(step):
    total = 0
    for i in range(2000):
        total += i * step
    return total


if __name__ == "__main__":
    print(work(1), flush=True)
    for method in ["fork", "spawn"]:
        with multiprocessing.get_context(method).Pool(2) as pool:
            print(method, pool.map(work, [1, 0.5, 2**60, 3]), flush=True)
        pool.join()
