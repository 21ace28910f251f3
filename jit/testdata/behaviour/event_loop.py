import asyncio
import contextvars

name = contextvars.ContextVar("name")


async def produce(queue, label):
    name.set(label)
    for i in range(200):
        await queue.put((name.get(), i if i < 150 else i / 2))


async def spin(counter):
    try:
        while True:
            counter[0] += 1
            await asyncio.sleep(0)
    except asyncio.CancelledError:
        print("cancelled", [frame.f_code.co_name for frame in asyncio.current_task().get_stack(limit=1)])
        raise


async def main():
    queue, counter, totals = asyncio.Queue(3), [0], {}
    spinner = asyncio.create_task(spin(counter))
    async with asyncio.TaskGroup() as group:
        for label in "ab":
            group.create_task(produce(queue, label))
        for _ in range(400):
            label, value = await queue.get()
            totals[label] = totals.get(label, 0) + value
    spinner.cancel()
    print(totals, counter, await asyncio.gather(spinner, return_exceptions=True))


asyncio.run(main())
