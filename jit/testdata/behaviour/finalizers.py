"""Objects die at the same moment, and in the same order."""

import sys
import weakref

from _support import runs

log = []


class Noisy:
    def __init__(self, name):
        self.name = name

    def __del__(self):
        log.append("del " + self.name)

    def __add__(self, other):
        return Noisy("sum")

    def method(self):
        log.append("method")


class Quiet:
    pass


class Spy:
    def __del__(self):
        frame = sys._getframe(1)
        log.append((frame.f_code.co_name, frame.f_lineno))


def take(a, b):
    log.append("called")


def drop(a):
    del a
    log.append("dropped")


def rebinding():
    x = Noisy("first")
    x = Noisy("second")
    log.append("rebound")
    x = 1
    log.append(x)


def unused_locals_live_to_the_end():
    a, b, c = Noisy("a"), Noisy("b"), Noisy("c")
    log.append("end")


def temporaries():
    Noisy("statement")
    Noisy("receiver").method()
    take(Noisy("x"), Noisy("y"))
    drop(Noisy("argument"))
    Noisy("left") + Noisy("right")
    log.append(Noisy("owner").name)
    log.append(Noisy("p") is Noisy("q"))


def containers():
    items, table, holder = [Noisy("item")], {1: Noisy("value")}, Quiet()
    holder.x = Noisy("attribute")
    items[0] = table[1] = holder.x = 0
    log.append("stored")
    a, _ = _, b = Noisy("t1"), Noisy("t2")
    (Noisy("u1"), Noisy("u2"))
    for item in [Noisy("i1"), Noisy("i2")]:
        log.append(item.name)
    log.append("looped")


def borrowed_item_outlives_its_list():
    items = [Noisy("item")]
    item = items[0]
    items.clear()
    log.append(item.name)


def unwinding():
    def fail(argument):
        local = Noisy("local")
        return [Noisy("stack"), 1 // 0]

    try:
        fail(Noisy("argument"))
    except ZeroDivisionError:
        log.append("handler")
    log.append("after")


def weak_references():
    thing = Quiet()
    reference = weakref.ref(thing, lambda _: log.append("callback"))
    log.append(reference() is thing)
    thing = None
    log.append(reference())


def destructor_sees_the_line():
    spy = Spy()
    spy = 0
    Spy()
    return spy


for scenario in [rebinding, unused_locals_live_to_the_end, temporaries, containers, borrowed_item_outlives_its_list,
                 unwinding, weak_references, destructor_sees_the_line]:
    logs = []
    for _ in range(150):
        scenario()
        logs.append(log[:])
        log.clear()
    print(scenario.__name__, runs(logs))


def destructor_is_added():
    class Late:
        pass

    for i in range(300):
        if i == 200:
            Late.__del__ = lambda self: log.append(self.i)
        thing = Late()
        thing.i = i
    return len(log), log[:2]


print(destructor_is_added())
