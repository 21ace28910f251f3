"""A callee sets a tracer and raises into frames that were running compiled code."""

import sys

from _support import runs

events = []


def tracer(frame, event, _):
    events.append((frame.f_code.co_name, event, frame.f_lineno))
    return tracer


def fail(install):
    if install:
        install(tracer)
        for depth in 1, 2:
            sys._getframe(depth).f_trace = tracer
    raise KeyError


def passing(install):
    fail(install)


def catching(install):
    try:
        passing(install)
    except KeyError:
        return 1


def looping(install):
    for i in range(300):
        try:
            passing(install if i == 299 else None)
        except KeyError:
            pass


def generating():
    try:
        raise TypeError
    except TypeError:
        pass
    yield sys.exception()


def handling():
    try:
        raise ValueError
    except ValueError:
        return next(generating())


for install in sys.settrace, sys.setprofile:
    for function in catching, looping:
        for _ in range(100 if function is catching else 0):
            function(None)
        function(install)
        install(None)
        print(events)
        events.clear()
print(runs(handling() for _ in range(300)))
