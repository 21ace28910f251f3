"""Coroutines and asynchronous generators, driven by hand."""

import sys
import types

from _support import attempt, case, runs


@types.coroutine
def pause(value):
    return (yield value)


class Ready:
    def __await__(self):
        return iter(())


def drive(coroutine):
    pauses = 0
    try:
        while True:
            coroutine.send(pauses or None)
            pauses += 1
    except StopIteration as stop:
        return pauses, stop.value


@case
def recursion():
    async def fibonacci(n):
        return n if n < 2 else await fibonacci(n - 1) + await fibonacci(n - 2)

    return drive(fibonacci(14))


@case
def awaitables_change():
    async def add(n):
        return await pause(n) + n

    async def main(last):
        total = 0
        for i in range(200):
            total += await (add(i) if i < 199 else last) or 0.5
        return total

    spent = add(0)
    drive(spent)
    return [attempt(drive, main(last)) for last in (Ready(), pause(0), 5, spent)]


@case
def asynchronous_iteration():
    log = []

    class Manager:
        async def __aenter__(self):
            return await pause(0)

        async def __aexit__(self, kind, error, traceback):
            await pause(0)
            return kind is ZeroDivisionError

    async def numbers(n):
        try:
            for i in range(n):
                await pause(i)
                yield i if i < 150 else i / 2
        finally:
            log.append("finished")

    async def main():
        total = 0
        async for n in numbers(200):
            async with Manager() as entered:
                total += entered // (n % 50)
        generator = numbers(300)
        for _ in range(160):
            await generator.asend(None)
        await generator.aclose()
        return total, [n async for n in numbers(160) if n > 77][-2:]

    return drive(main()), log


@case
def exception_is_thrown_in():
    async def inner():
        n = 0
        try:
            while True:
                n += await pause(n) or 1
        except KeyError:
            return n

    async def outer():
        return await inner(), await pause("again")

    coroutine = outer()
    for _ in range(200):
        coroutine.send(None)
    return coroutine.cr_await.cr_frame.f_locals, coroutine.throw(KeyError), attempt(coroutine.throw, OSError("x"))


@case
def origin_tracking_turned_on_midway():
    async def leaf():
        pass

    def origin():
        coroutine = leaf()
        coroutine.close()
        return coroutine.__qualname__, [entry[2] for entry in coroutine.cr_origin or ()]

    results = []
    for i in range(300):
        sys.set_coroutine_origin_tracking_depth(i // 200)
        results.append(origin())
    sys.set_coroutine_origin_tracking_depth(0)
    return runs(results)
