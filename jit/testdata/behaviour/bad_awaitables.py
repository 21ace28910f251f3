"""An __await__ that returns the wrong thing runs once."""

from _support import attempt


class Waits:
    calls = 0

    def __init__(self, result):
        self.result = result

    def __await__(self):
        self.calls += 1
        return self.result


async def wait(awaitable):
    await awaitable


for _ in range(200):
    attempt(wait(Waits(iter(()))).send, None)
coroutine = wait(None)
for result in 1, Waits(None), coroutine:
    waits = Waits(result)
    print(attempt(wait(waits).send, None), waits.calls)
coroutine.close()
