"""Values that outgrow a machine word in the middle of a loop."""

from _support import case


@case
def sum_grows():
    total = 2**63 - 20_000
    for i in range(300):
        total += i
    return total


@case
def difference_shrinks():
    total = -2**63 + 200
    for _ in range(300):
        total -= 1
    return total


@case
def product_grows():
    product = 1
    for i in range(300):
        product *= 3 if i > 200 else 1
    return product


@case
def swapped_pair():
    a, b = 0, 0
    for i in range(400):
        a, b = b, a + b + (i == 200)
    return a, b


@case
def grows_and_shrinks():
    x, seen = 1, 0
    for i in range(600):
        x = x * 2 if 200 <= i < 300 else x // 2 + 1
        seen ^= x
    return x, seen


@case
def counter_crosses():
    i, count = 2**63 - 200, 0
    while i < 2**63 + 100:
        i += 1
        count += 1
    return i, count


@case
def effects_happen_once():
    log, cells = [], [2**62 - 200]
    for i in range(300):
        log.append(i)
        cells[0] += 1
        log.append(cells[0] * 2)
    return len(log), log[396:404], cells


@case
def small_ints_are_shared():
    shared = list(range(-5, 257))
    return all([(i + 100 - 105) is shared[i] for i in range(262)])


@case
def one_value_is_one_object():
    same = 0
    for i in range(300):
        n, x = i * 1000 + 1000, i * 0.5
        items = [n, n, x, x]
        same += (items[0] is items[1]) + (items[2] is items[3]) + (items[0] is n) + (items[2] is x)
    return same
