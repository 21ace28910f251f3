from _support import attempt, case, surprise


def walk(start, stop, step):
    seen = []
    for i in range(start, stop, step):
        seen.append(i)
        if len(seen) == 5:
            break
    else:
        seen.append("end")
    return seen


M = 2**63
surprise("a, b, c: walk(a, b, c)", (0, 3, 1), [
    (0, 0, 1), (3, 0, 1), (3, 0, -1), (0, 10, 3), (0, 1, 0), (M - 3, M - 1, 1), (M - 3, M + 1, 1), (M - 3, M - 1, 5),
    (-M + 2, -M, -1), (-M, M - 1, M - 1), (M - 1, -M, -M), (-M, M - 1, 1), (0, 2**70, 2**68), (0.0, 1, 1), (False, True, 1)])


@case
def variable_is_reassigned():
    total = 0
    for i in range(300):
        i *= 2
        total += i
    return total, i


@case
def empty_loop_binds_nothing():
    def last(n):
        for i in range(n):
            pass
        return i

    return [attempt(last, 3 if n < 200 else 0) for n in range(201)][-2:]


@case
def list_grows():
    items = list(range(150))
    for item in items:
        if item % 2:
            items.append(item // 2)
    return len(items)


@case
def list_is_cleared():
    results = []
    for wrap in [iter, reversed, enumerate, lambda items: zip(items, items)]:
        items, count = list(range(300)), 0
        for _ in wrap(items):
            count += 1
            if count == 200:
                items.clear()
        results.append(count)
    return results


@case
def iterator_is_shared():
    results = []
    for source in [range(400), list(range(400)), tuple(range(400)), "x" * 400, dict.fromkeys(range(400))]:
        iterator, count = iter(source), 0
        for _ in iterator:
            count += 1
            if count > 150:
                next(iterator)
            if count == 200:
                break
        results.append((iterator.__length_hint__(), next(iterator)))
    return results


@case
def exhausted_iterator_stays_exhausted():
    items = list(range(200))
    iterator = iter(items)
    for _ in iterator:
        pass
    items.append(1)
    return list(iterator)


@case
def containers_change_size():
    def grow(container, view, add):
        for n, _ in enumerate(view):
            if n == 200:
                add(container)

    a, b, c = dict.fromkeys(range(300)), dict.fromkeys(range(300)), set(range(300))
    return (attempt(grow, a, a, lambda d: d.update(x=1)), attempt(grow, b, b.items(), lambda d: d.pop(0)),
            attempt(grow, c, c, lambda s: s.add(-1)))


@case
def zip_and_enumerate():
    longer, kept = iter(range(300)), []
    for pair in enumerate(zip(longer, range(200)), 2**63 - 150):
        kept.append(pair)

    def strict():
        for _a, _b in zip(range(200), range(201), strict=True):
            pass

    return kept[0], kept[-1], next(longer), attempt(strict)


@case
def iterables_of_every_kind():
    class Old:
        def __getitem__(self, index):
            return [1, 2][index]

    def gather(iterable):
        result = []
        for item in iterable:
            result.append(item)
        return result

    kinds = [(1,), "a\u20ac", b"a", {1: 2}, {1: 2}.values(), {3}, Old(), map(abs, [-1]), 5]
    return [attempt(gather, kind) for kind in [[1, 2]] * 150 + kinds][149:]


@case
def nested_exits():
    total = 0
    for i in range(60):
        j = 0
        while j < i:
            j += 1
            if j % 3 == 0:
                continue
            if j > 40:
                break
            total += j
        else:
            total -= 1
    return total


@case
def many_live_values():
    a, b, c, d, e, f, g, h, j, k, m, n, p, q, r, s, t, u = range(18)
    v, w, x, y, z = 0.5, 1.5, 2.5, 3.5, 4.5
    for i in range(300):
        a, b, c, d, e, f, g, h, j, k, m, n, p, q, r, s, t, u = b, c, d, e, f, g, h, j, k, m, n, p, q, r, s, t, u, a + i
        v, w, x, y, z = w, x, y, z, v + len(str(a))
        if i == 250:
            k = 0.25
    return a, b, c, d, e, f, g, h, j, k, m, n, p, q, r, s, t, u, v, w, x, y, z


@case
def bundles_of_numbers_carried_around():
    class Vector:
        def __init__(self, x, y):
            self.x, self.y = x, y

        def __add__(self, other):
            return Vector(self.x + other.x, self.y + other.y)

    def travel(laps, odd):
        start = position = Vector(0.0, 1)
        pair, previous, kept = (0, 1.5), None, []
        for lap in range(laps):
            previous, position = position, position + Vector(0.5, lap)
            pair = (pair[0] + 1, pair[1] * 1.01)
            if lap == odd:
                kept.append(position)
                position.x, pair = -1.0, (2**70, 2)
        return vars(start), vars(previous), vars(position), pair, [vars(each) for each in kept], previous in kept

    return [travel(300, odd) for odd in (-1, -1, 150, 298, 299, 0)]


@case
def iterators_made_elsewhere():
    def gather(iterator, stop):
        seen = []
        for item in iterator:
            seen.append(item)
            if len(seen) == stop:
                break
        return seen[-3:], list(iterator)[:2], next(iterator, "ended")

    sources = [bytes(range(256)), "abc" * 90, "é" * 200, b"", "", bytearray(200)]
    return [gather(iter(source), stop) for source in sources * 2 for stop in (150, -1)]
