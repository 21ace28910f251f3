"""Guards that never stop failing."""

from _support import case


def combine(a, b):
    return a + b


@case
def new_type_in_every_phase():
    class Any:
        def __add__(self, other):
            return self

    values = [1, 1.5, "s", (1,), [1], 2**70, True, b"b", 1j] + [type(f"T{n}", (Any,), {})() for n in range(20)]
    return [[type(combine(value, value)).__name__ for _ in range(150)][-1] for value in values]


@case
def global_changes_all_the_time():
    global helper
    total = 0
    for i in range(6000):
        if i % 100 == 0:
            helper = eval(f"lambda: {i}")
        total += helper()
    return total


@case
def variable_alternates():
    x, log = 0, []
    for i in range(3000):
        x = (i, i / 2, None, str(i), i % 2 == 0)[i // 7 % 5] if i > 200 else i
        if i % 499 == 0:
            log.append(x)
    return log
