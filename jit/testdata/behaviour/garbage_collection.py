import gc
import weakref

from _support import case


class Node:
    def __init__(self, value):
        self.value = value
        self.me = self


@case
def cycles_are_collected_without_being_asked():
    first = weakref.ref(Node(0))
    for i in range(60_000):
        Node(i)
    return first() is None


@case
def live_values_survive():
    def work(node, i):
        fresh = [Node(i), (node, [i * 0.5])]
        if i % 40 == 0:
            gc.collect(0 if i % 80 else 2)
        return fresh[0].me.value + fresh[1][0].me.value + fresh[1][1][0]

    return sum([work(Node(1), i) for i in range(200)])


@case
def collection_at_every_allocation():
    def generate(n):
        for i in range(n):
            yield Node([i, {i: (i,)}])

    thresholds = gc.get_threshold()
    gc.set_threshold(1, 1000, 1000)
    total = sum([node.me.value[0] + (lambda *args: len(args))(node, [node]) for node in generate(400)])
    gc.set_threshold(*thresholds)
    return total


@case
def suspended_generator_in_a_cycle():
    log = []

    def generate():
        me = yield
        try:
            for i in range(300):
                yield i
        finally:
            log.append((i, me is not None))

    generator = generate()
    next(generator)
    generator.send(generator)
    for _ in range(200):
        next(generator)
    del generator
    gc.collect()
    return log


@case
def new_objects_are_tracked():
    for i in range(200):
        made = [i], ([],), {i: []}, Node(i), lambda: i
    return [gc.is_tracked(item) for item in made]
