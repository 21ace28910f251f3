"""Code that looks at frames finds them, also those of calls that were inlined."""

import sys
import warnings

from _support import case, runs


def stack():
    frame, result = sys._getframe(1), []
    while frame:
        numbers = {k: v for k, v in frame.f_locals.items() if type(v) in (int, float) and frame.f_back}
        result.append((frame.f_code.co_name, frame.f_lineno, numbers))
        frame = frame.f_back
    return result


@case
def rare_look_at_the_stack():
    def inner(x):
        y = x * 0.5
        if x == 401:
            print(stack())
        return y

    def outer(n):
        m = n * 2
        return inner(m + 1) + m

    total = 0.0
    for i in range(300):
        total += outer(i)
    return total


@case
def line_of_the_caller():
    def line():
        return sys._getframe(1).f_lineno

    results = []
    for _ in range(200):
        a = line()
        b = line()
        results.append((a, b, sys._getframe().f_lineno, sys._getframe().f_lasti))
    return runs(results)


@case
def look_from_an_operator():
    class Spy:
        def __radd__(self, other):
            print(stack()[1:3])
            return other

    def add(total, item):
        half = total / 2
        return half + item

    total = 0
    for item in [1] * 200 + [Spy(), 1]:
        total = add(total, item)
    return total


@case
def locals_and_eval():
    def scope(n):
        x = n * 1.5
        if n % 2:
            y = n
        return sorted(locals().items()), eval("x + n"), dir()

    return [scope(n) for n in range(200)][-2:]


@case
def frame_outlives_its_call():
    def capture(n):
        frame = sys._getframe()
        n += 0.5
        return frame

    kept = [capture(n) for n in range(200)]
    return len(set(map(id, kept))), kept[-1].f_locals["n"], kept[-1].f_lineno, kept[-1].f_back.f_code.co_name


@case
def held_frame_stays_current():
    frame, total, seen = sys._getframe(), 0, 0
    for i in range(300):
        total += i
        seen += frame.f_locals["total"] + frame.f_lineno
    return seen


@case
def callee_writes_a_local():
    def poke(i):
        if i == 200:
            sys._getframe(1).f_locals["step"] = 0.5

    step, total = 1, 0
    for i in range(300):
        poke(i)
        total += step
    return total


@case
def globals_of_the_callee():
    namespace = {"__name__": "other"}
    exec("def where(): return globals()['__name__'], type('T', (), {}).__module__", namespace)
    where = namespace["where"]
    return runs([where() for _ in range(150)])


@case
def warnings_name_their_line():
    def deprecated(n):
        if n == 200:
            warnings.warn("old", stacklevel=2)

    with warnings.catch_warnings(record=True) as caught:
        for n in range(300):
            deprecated(n)
    return [warning.lineno for warning in caught]
