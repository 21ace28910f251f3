"""Signal handlers run inside loops that call nothing."""

import signal

from _support import case

ticks = 0


class Alarm(Exception):
    pass


def after_a_moment(handler):
    signal.signal(signal.SIGALRM, handler)
    signal.setitimer(signal.ITIMER_REAL, 0.05)


def throw(number, frame):
    raise Alarm(frame.f_code.co_name)


@case
def handler_changes_a_global():
    def tick(number, frame):
        global ticks
        ticks += 1

    after_a_moment(tick)
    while not ticks:
        pass
    return ticks


@case
def handler_changes_a_list():
    flags = [0]
    after_a_moment(lambda number, frame: flags.__setitem__(0, 1.5))
    while flags[0] == 0:
        pass
    return flags


@case
def handler_raises_in_a_range_loop():
    def spin():
        x = 0.0
        for _ in range(10**15):
            x += 1.0

    try:
        after_a_moment(throw)
        spin()
    except Alarm:
        return "interrupted"


@case
def handler_raises_in_recursion():
    def fibonacci(n):
        return n if n < 2 else fibonacci(n - 1) + fibonacci(n - 2)

    try:
        after_a_moment(throw)
        fibonacci(90)
    except Alarm:
        return "interrupted"


@case
def nothing_is_blocked_or_caught():
    dispositions = [signal.getsignal(n) for n in (signal.SIGTERM, signal.SIGCHLD, signal.SIGURG, signal.SIGPIPE)]
    return signal.pthread_sigmask(signal.SIG_BLOCK, []), dispositions
