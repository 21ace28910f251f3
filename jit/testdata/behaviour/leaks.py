"""Hot code keeps nothing alive, and allocates nothing that it does not free."""

import gc
import sys
import weakref

from _support import case


class Thing:
    def __init__(self, value):
        self.value = value


def churn(n):
    total, items = 0.5, [0.0]
    for i in range(n):
        thing = Thing((i * 1000, [total], f"{i}"))
        items[0] = total = total + thing.value[0] * 0.5 + (2**62 + i) * 4 % 3
        try:
            items[i % 2]
        except IndexError:
            total += sum(x for x in items)
    return total


@case
def blocks_are_freed():
    churn(3000)
    churn(3000)
    before = sys.getallocatedblocks()
    churn(10_000)
    for _ in range(5000):
        churn(1)
    return sys.getallocatedblocks() - before < 1000


@case
def observed_objects_die():
    def use(thing, function):
        return function(thing.value)

    thing, function = Thing(1), lambda value: value
    for _ in range(200):
        use(thing, function)
    references = weakref.ref(thing), weakref.ref(function)
    del thing, function
    return [reference() is None for reference in references]


@case
def classes_and_code_die():
    namespace = {}
    exec("class C:\n def get(self): return 1\nc = C()\ndef f(): return c.get()\nfor i in range(200): f()", namespace)
    references = [weakref.ref(item) for item in (namespace["C"], namespace["c"], namespace["f"], namespace["f"].__code__)]
    del namespace
    gc.collect()
    return [reference() is None for reference in references]


@case
def replaced_global_dies():
    global CURRENT

    def read():
        return CURRENT.value

    CURRENT = Thing(1)
    reference = weakref.ref(CURRENT)
    for _ in range(200):
        read()
    CURRENT = None
    return reference() is None


@case
def addresses_are_reused():
    """What is known of a dead class or code object must not stick to the next one at its address."""

    def get(thing):
        return thing.get()

    results = []
    for n in range(12):
        namespace = {}
        exec(f"class C:\n def get(self): return {n}", namespace)
        results.append(sum([get(namespace["C"]()) for _ in range(60)]))
        del namespace
        gc.collect()
    return results
