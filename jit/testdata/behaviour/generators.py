import sys

from _support import attempt, case, runs


def count(n, step=1):
    total = 0
    for i in range(n):
        total += step
        yield total
    return "done"


@case
def consumers():
    return sum(count(300)), list(count(300, 0.5))[-1], max(x * 2 for x in count(300, 2**60)), [*count(200)][-1]


@case
def sent_values_change_type():
    def accumulate():
        total = 0
        while True:
            total += yield total

    generator = accumulate()
    early = attempt(generator.send, 1)
    next(generator)
    results = [attempt(generator.send, value) for value in [1] * 200 + [0.5, 2**70, None, 1]]
    return early, results[-5:]


@case
def throw_and_close():
    log = []

    def guarded():
        n = 0
        try:
            while True:
                try:
                    n += 1
                    yield n
                except KeyError:
                    n = -n
        finally:
            log.append(n)

    for finish in [lambda g: g.throw(KeyError), lambda g: g.throw(OSError("x")), lambda g: g.close(), lambda g: None]:
        generator = guarded()
        for _ in range(150):
            next(generator)
        log.append(attempt(finish, generator))
        del generator
    return log


@case
def delegation():
    def outer(depth):
        result = yield from (outer(depth - 1) if depth else count(150))
        yield from [result, depth]
        return depth

    generator = outer(3)
    for _ in range(140):
        next(generator)
    return generator.gi_yieldfrom.gi_frame.f_locals["depth"], list(generator)[-9:]


@case
def suspended_frame_is_visible():
    generator = count(300, 0.5)
    for value in generator:
        if value == 100:
            break
    frame = generator.gi_frame
    state = dict(frame.f_locals), frame.f_lineno, frame.f_lasti, generator.gi_running, generator.gi_suspended
    return state, len(list(generator)), generator.gi_frame, attempt(next, generator)


@case
def misuse():
    def leaking():
        yield from range(200)
        next(iter([]))

    def reentrant():
        for i in range(300):
            yield next(generator) if i == 200 else i

    def stubborn():
        for i in range(300):
            try:
                yield i
            except GeneratorExit:
                if i > 200:
                    raise

    generator, other = reentrant(), stubborn()
    for _ in range(201):
        next(other)
    return attempt(list, leaking()), attempt(list, generator), attempt(other.close), attempt(other.close)


@case
def each_generator_has_its_own_exception():
    def handling():
        try:
            raise KeyError("inner")
        except KeyError:
            for _ in range(200):
                yield repr(sys.exception())

    def plain():
        while True:
            yield repr(sys.exception())

    results = []
    try:
        raise OSError("outer")
    except OSError:
        for a, b in zip(handling(), plain()):
            results.append((a, b, repr(sys.exception())))
    return runs(results)


@case
def abandoned_generator_is_closed_at_once():
    log = []

    def noisy():
        try:
            yield from range(5)
        finally:
            log.append("closed")

    for _ in range(150):
        log.clear()
        for item in noisy():
            if item == 2:
                break
        log.append("after")
        any(item for item in noisy())
        log.append("end")
    return log


@case
def return_values():
    def returning(value):
        return value
        yield

    def result(value):
        try:
            next(returning(value))
        except StopIteration as stop:
            return stop.args

    return runs([result(value) for value in [1] * 150 + [None, (1, 2), StopIteration(3)]])
