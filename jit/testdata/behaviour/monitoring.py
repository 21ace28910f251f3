import sys

from _support import case, skip_unless

skip_unless(hasattr(sys, "monitoring"))
monitoring, events = sys.monitoring, sys.monitoring.events
NAMES = "PY_START PY_RETURN PY_RESUME PY_YIELD LINE JUMP CALL RAISE".split()
counts = {}


def double(n):
    return n * 2


def generate(n):
    yield n


def work(n, at=None, action=None):
    total = 0
    for i in range(n):
        if i == at:
            action()
        total += double(i) + sum(generate(i))
    return total


def counter(name, result=None):
    def count(code, *details):
        if code.co_name in ("work", "double", "generate"):
            counts[code.co_name, name] = counts.get((code.co_name, name), 0) + 1
        return result

    return count


def listen(tool, result=None):
    for name in NAMES:
        monitoring.register_callback(tool, getattr(events, name), counter(name, result if name != "RAISE" else None))
    monitoring.set_events(tool, sum([getattr(events, name) for name in NAMES]))


def taken(tool):
    monitoring.set_events(tool, 0)
    result = sorted(counts.items())
    counts.clear()
    return result


for tool in (monitoring.DEBUGGER_ID, monitoring.COVERAGE_ID, monitoring.PROFILER_ID):
    monitoring.use_tool_id(tool, "test")
    work(300)
    listen(tool)
    print(work(200), taken(tool))


@case
def switched_on_in_a_hot_loop():
    work(300)
    return work(300, 200, lambda: listen(0)), taken(0)


@case
def local_events_of_a_callee():
    work(300)
    work(300, 200, lambda: monitoring.set_local_events(0, double.__code__, events.PY_START | events.LINE))
    monitoring.set_local_events(0, double.__code__, 0)
    return taken(0)


@case
def disabled_and_restarted():
    listen(1, monitoring.DISABLE)
    return work(400, 300, monitoring.restart_events), taken(1)
