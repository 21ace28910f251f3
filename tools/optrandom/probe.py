"""What the random programs report through. Runs on 2.7 and on every Python 3."""

import sys

MYPY = False
if MYPY:
    from types import FrameType  # noqa: F401
    from typing import Any, Callable, Iterator  # noqa: F401

events = []  # type: list[str]
frames = []  # type: list[FrameType]

# Whether to do what the default level allows and a whole program promises not to:
# read the caller's locals, keep its frame, patch its globals and look at tracebacks.
intrusive = False


def describe(value):
    # type: (Any) -> str
    if isinstance(value, (tuple, list)):
        return "%s(%s)" % (type(value).__name__, ", ".join(describe(item) for item in value))
    text = "" if callable(value) or " at 0x" in repr(value) else repr(value)
    return "%s:%s" % (type(value).__name__, text)


def variables(frame):
    # type: (FrameType) -> str
    names = frame.f_locals
    return " ".join("%s=%s" % (name, describe(names[name])) for name in sorted(names) if name[0] not in "_.")


def record(event):
    # type: (str) -> None
    events.append(event)
    if not intrusive:
        return
    frame = sys._getframe(2)
    if frame.f_code.co_filename == "<program>":
        events.append("%s:%s %s" % (frame.f_code.co_name, frame.f_lineno, variables(frame)))
        if len(events) % 7 == 0:
            frames.append(frame)
        if len(events) % 23 == 0:
            frame.f_globals["LEVEL"] = len(events) % 2
        if len(events) % 97 == 0:
            frame.f_globals["bool"] = str


def show(*values):
    # type: (*Any) -> int
    record(describe(values))
    return len(values)


def caught():
    # type: () -> None
    _, error, traceback = sys.exc_info()
    record("%s: %s" % (type(error).__name__, error))
    while intrusive and traceback:
        if traceback.tb_frame.f_code.co_filename == "<program>":
            events.append("from line %s %s" % (traceback.tb_lineno, variables(traceback.tb_frame)))
        traceback = traceback.tb_next


class Pause(object):
    def __init__(self, result):
        # type: (Any) -> None
        self.result, self.paused = result, False

    def __await__(self):
        # type: () -> Iterator[None]
        return self

    __iter__ = __await__

    def __next__(self):
        # type: () -> None
        if self.paused:
            raise StopIteration(self.result)
        self.paused = True


pause = Pause


def drive(coroutine):
    # type: (Any) -> Any
    try:
        while True:
            coroutine.send(None)
            if intrusive:
                events.append("paused " + variables(coroutine.cr_frame))
    except StopIteration as stop:
        return stop.args[0] if stop.args else None


class Obj(object):
    number, events = 0, events  # of an object whose call had the wrong arguments

    def __init__(self, number):
        # type: (Any) -> None
        self.number = number if type(number) is int else 1
        self.left = 2
        self.events = events  # of this run, even if the object outlives it

    def __repr__(self):
        # type: () -> str
        return "Obj(%d)" % self.number

    def __hash__(self):
        # type: () -> int
        return self.number

    def __del__(self):
        # type: () -> None
        self.events.append("release %r" % self)

    def __bool__(self):
        # type: () -> bool
        record("truth of %r" % self)
        return bool(self.number % 3)

    __nonzero__ = __bool__

    def __enter__(self):
        # type: () -> Any
        record("enter %r" % self)
        return self.number

    def __exit__(self, *_):
        # type: (*Any) -> Any
        record("exit %r" % self)
        return self.number % 2

    def __aenter__(self):
        # type: () -> Pause
        return Pause(self.number)

    def __aexit__(self, *_):
        # type: (*Any) -> Pause
        return Pause(self.number % 2)

    def __aiter__(self):
        # type: () -> Obj
        return self

    def __anext__(self):
        # type: () -> Pause
        self.left -= 1
        if self.left < 0:
            raise StopAsyncIteration
        return Pause(self.left)


def operator(name):
    # type: (str) -> Callable[..., Any]
    def method(self, *operands):
        # type: (Obj, *Any) -> Any
        record("%r %s %s" % (self, name, describe(operands)))
        return self.number % 4

    return method


ARITHMETIC = "add sub mul div truediv floordiv mod pow lshift rshift and or xor".split()
for _name in ARITHMETIC + ["r" + a for a in ARITHMETIC] + "neg pos invert abs lt le eq ne gt ge".split():
    setattr(Obj, "__%s__" % _name, operator(_name))
