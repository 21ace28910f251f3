"""A chain of yield from or await looks the same from inside and outside, though values skip its levels."""

import sys

from _support import attempt, case, frames, runs


def chain(depth, leaf):
    if depth == 0:
        return (yield from leaf)
    try:
        result = yield from chain(depth - 1, leaf)
    except KeyError:
        yield "caught", depth
        raise
    if depth == 2:
        yield "passing", result
    return result, depth


def drain(generator):
    items = []
    try:
        while True:
            for item in generator:
                items.append(item)
            return runs(items)
    except KeyError as error:
        return runs(items), frames(error)


def counting(action):
    for i in range(300):
        yield action() if i >= 290 else 0
    return "end"


def stack():
    frame, seen = sys._getframe(2), []
    while frame.f_code.co_name == "chain":
        seen.append((frame.f_lineno, frame.f_locals["depth"]))
        frame = frame.f_back
    return seen


@case
def returns_and_raises():
    return [runs(drain(chain(4, counting(action))) for _ in range(30)) for action in (int, stack, {}.popitem)]


@case
def states():
    def look():
        return outer.gi_running, outer.gi_suspended, attempt(next, outer), sys.exc_info()[0]

    outer = chain(3, counting(look))
    return drain(outer), outer.gi_frame


@case
def sent_thrown_and_closed():
    def echo():
        value = None
        try:
            while True:
                value = yield value
        finally:
            print("closed")

    def forward(inner):
        yield from inner

    outer = forward(chain(3, echo()))
    next(outer)
    total = sum(outer.send(i) for i in range(400))
    return total, outer.gi_yieldfrom.gi_frame.f_lineno, outer.throw(KeyError()), outer.close()


@case
def handled_exceptions_show_through():
    def handling(inner):
        try:
            raise ValueError
        except ValueError:
            yield from inner

    return drain(chain(2, handling(chain(1, counting(lambda: sys.exc_info()[0])))))


@case
def traced_from_the_bottom():
    events = []

    def tracer(frame, event, _):
        events.append((event, frame.f_code.co_name, frame.f_lineno))

    def start():
        sys.setprofile(tracer)

    result = drain(chain(2, counting(start)))
    sys.setprofile(None)
    return result, [event for event in events if event[1] == "chain"][:12]


@case
def too_deep():
    def descend(depth, generator):
        return descend(depth - 1, generator) if depth else drain(generator)

    outer = chain(100, counting(int))
    for _ in range(250):
        next(outer)
    sys.unraisablehook = id  # closing what is left of the chain fails too
    return attempt(descend, sys.getrecursionlimit() - 60, outer)[:14]


@case
def iterable_classes():
    class Tree:
        def __init__(self, *children):
            self.children = children

        def __iter__(self, mark="node"):
            yield mark
            for child in self.children:
                yield from child

    def count(tree):
        n = 0
        for _ in tree:
            n += 1
        return n

    tree, results = Tree(Tree(Tree(), "ab"), Tree()), []
    for i in range(400):
        if i == 200:
            Tree.__iter__.__defaults__ = None
        if i == 300:
            Tree.__iter__ = lambda self: 5
        results.append(attempt(count, tree))
    return runs(results)
