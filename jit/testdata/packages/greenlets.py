from greenlet import GreenletExit, getcurrent, greenlet

main = getcurrent()


def descend(depth, value):
    return main.switch(value) if depth == 0 else descend(depth - 1, value) + 1


def worker(step, depth):
    total = 0
    try:
        for i in range(10**6):
            total += step * i + descend(depth, total)
    except GreenletExit:
        return total


workers = [greenlet(worker) for _ in range(3)]
for each, arguments in zip(workers, [(1, 0), (0.5, 5), (2**60, 30)]):
    each.switch(*arguments)
for turn in range(300):
    values = [each.switch(turn if turn < 200 else 0.25) for each in workers]
print(values, workers[1].gr_frame.f_back.f_locals["depth"], [each.throw() for each in workers])
