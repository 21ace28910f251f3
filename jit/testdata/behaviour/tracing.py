"""Trace and profile functions see every event, also in code that was hot before."""

import sys

from _support import case

events = []


def record(frame, event, argument):
    detail = argument.__name__ if event.startswith("c_") else argument if event == "return" else None
    events.append((frame.f_code.co_name, event, frame.f_lineno, detail))
    return record


def double(n):
    if n % 2:
        return abs(n) * 2
    return 0


def generate(n):
    yield n


def work(n):
    total = 0
    for i in range(n):
        total += double(i)
        for item in generate(i):
            try:
                total //= item
            except ZeroDivisionError:
                pass
    return total


def taken():
    result = events[:]
    events.clear()
    return len(result), result[:60]


for install in (sys.settrace, sys.setprofile):
    for n in (3, 200):
        work(300)
        print(sys.gettrace(), sys.getprofile())
        install(record)
        work(n)
        install(None)
        print(taken())


@case
def installed_by_a_callee_in_a_hot_loop():
    def maybe_start(i):
        if i == 200:
            sys._getframe(1).f_trace = record
            sys.settrace(record)

    total = 0
    for i in range(203):
        maybe_start(i)
        total += double(i)
    sys.settrace(None)
    return total, taken()


@case
def profiler_sees_returns_of_running_calls():
    def inner(i):
        if i == 200:
            sys.setprofile(record)
        return i

    def outer(i):
        return inner(i) + 1

    for i in range(202):
        outer(i)
    sys.setprofile(None)
    return taken()


@case
def tracer_changes_a_local():
    def change(frame, event, argument):
        if event == "line" and frame.f_locals.get("i") == 2:
            frame.f_locals["total"] = 0.5
        return change

    work(300)
    sys.settrace(change)
    result = work(4)
    sys.settrace(None)
    return result
