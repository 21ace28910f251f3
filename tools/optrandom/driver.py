"""Compiles random programs, or compares what they do before and after optimization.

usage: driver.py (compile | compare) STEM...

Compiling turns STEM.py into the marshal data STEM.original. Comparing runs that
beside STEM.default, STEM.whole, STEM.some (a random choice of passes) and any
STEM.simplified (as the JIT sees it), and prints a line for each difference.
"""

import collections
import gc
import itertools
import marshal
import os
import sys
import warnings

MYPY = False
if MYPY:
    from types import FrameType  # noqa: F401
    from typing import Any  # noqa: F401

    from tools.optrandom import probe
else:
    import probe


def trace_lines(frame, event, _):
    # type: (FrameType, str, Any) -> Any
    last = [-1, -1]  # the line and offset of this frame's last event

    def trace(frame, event, _):
        # type: (FrameType, str, Any) -> Any
        # 3.12 tells of a line again where a jump target happens to follow a call.
        if event != "line" or frame.f_lineno != last[0] or frame.f_lasti <= last[1]:
            probe.events.append("%s %s:%s" % (event, frame.f_code.co_name, frame.f_lineno))
        if event == "line":
            last[:] = frame.f_lineno, frame.f_lasti
        return trace

    return trace(frame, event, _) if frame.f_code.co_filename == "<program>" else None


def run(path, intrusive=False, tracer=None):
    # type: (str, bool, Any) -> list[str]
    with open(path, "rb") as file:
        code = marshal.loads(file.read())
    events = probe.events = []
    probe.intrusive = intrusive
    names = {"__name__": "__main__"}
    sys.settrace(tracer)
    try:
        eval(code, names)
    except Exception:
        probe.caught()
    sys.settrace(None)
    events.extend(probe.variables(frame) for frame in probe.frames)
    result = list(events)
    del probe.frames[:]
    names.clear()
    gc.collect(0)
    return result


def compare(label, before, after):
    # type: (str, list[str], list[str]) -> None
    for i, (old, new) in enumerate(zip(before + ["the end"], after + ["the end"])):  # noqa: B905 (2.7 has no strict)
        if old != new:
            print("%s: event %d was %r and is %r, after %r" % (label, i, old, new, before[max(i - 2, 0) : i]))
            return


def is_release(event):
    # type: (str) -> bool
    return event.startswith("release")


def traced(path):
    # type: (str) -> list[str]
    """Leaves out releases: tracing copies the locals into a dict, which then releases them in its own order."""
    return [event for event in run(path, tracer=trace_lines) if not is_release(event)]


def without_frames(events, horizon):
    # type: (list[str], int) -> list[str]
    """Sorts what is released at one moment, and drops the releases after `horizon` other events."""
    result = []  # type: list[str]
    for released, group in itertools.groupby(events, is_release):
        if not released:
            others = list(group)
            result += others
            horizon -= len(others)
        elif horizon > 0:
            result += sorted(group)
    return result


def calls_and_errors(path):
    # type: (str) -> tuple[dict[str, int], list[tuple[str, int]]]
    """Counts each function's calls, and lists the exceptions in them with the events before each."""
    calls, errors = collections.defaultdict(int), []  # type: dict[str, int], list[tuple[str, int]]

    def tracer(frame, event, _):
        # type: (FrameType, str, Any) -> Any
        calls[frame.f_code.co_name] += event == "call"
        if event == "exception":
            errors.append((frame.f_code.co_name, sum(not is_release(e) for e in probe.events)))
        return tracer if frame.f_code.co_filename == "<program>" else None

    run(path, tracer=tracer)
    return calls, errors


def compare_whole(original, whole, before):
    # type: (str, str, list[str]) -> None
    """An inlined call has no frame, to release its arguments in order or to keep them for a traceback."""
    after = run(whole)
    if before != after:
        calls, errors = calls_and_errors(original)
        calls_left, _ = calls_and_errors(whole)
        if calls != calls_left:
            horizon = min([len(before) + 1] + [at for name, at in errors if calls_left[name] < calls[name]])
            before, after = without_frames(before, horizon), without_frames(after, horizon)
    compare(whole, before, after)


def main(action, stems):
    # type: (str, list[str]) -> None
    warnings.simplefilter("ignore")
    gc.disable()  # Collections depend on the number of allocations, which optimizing changes.
    for stem in stems:
        original = stem + ".original"
        if action == "compile":
            with open(stem + ".py") as source, open(original, "wb") as output:
                output.write(marshal.dumps(compile(source.read(), "<program>", "exec", 0, True)))
            continue
        default, plain = stem + ".default", run(original)
        compare(default, plain, run(default))
        compare(default + " inspected", run(original, intrusive=True), run(default, intrusive=True))
        compare(default + " traced", traced(original), traced(default))
        compare_whole(original, stem + ".whole", plain)
        compare_whole(original, stem + ".some", plain)
        if os.path.exists(stem + ".simplified"):
            compare(stem + ".simplified", plain, run(stem + ".simplified"))


main(sys.argv[1], sys.argv[2:])
