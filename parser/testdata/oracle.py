"""Has this interpreter's marshal write values, and judge those written for it.

`dump` prints a protocol and hexadecimal data for each value in each protocol.
`judge FILE` reads such lines in the same order, and fails on one that loads as another value.
"""

import binascii
import marshal
import sys

cycle = []
cycle.append((cycle, {"self": cycle}))


def values():
    shared = [1.5]
    powers = [2**bits for bits in (14, 15, 30, 31, 32, 63, 64, 1000)]
    huge = [n for power in powers for n in (power, power - 1, -power, -power - 1)]
    yield None, True, False, Ellipsis, StopIteration, 0, huge
    yield 0.0, -0.0, 0.1, 1e22, 5e-324, float("inf"), -float("inf"), float("nan"), 1 - 2.5j
    yield "", "name", "a b", "x" * 256, "y " * 200, b"\x00\xff", b"caf\xc3\xa9".decode("utf-8"), "\ud800"
    yield {1: "one", "two": {(): []}}, {}, set(), {1, 2.5, "x"}, frozenset([frozenset(), (1, 2)]), tuple(range(300))
    yield [shared, shared, [1.5]]
    yield cycle
    yield slice(1, None, (2,))
    yield compile("def f(a, b=2):\n    return lambda: a + b", "source.py", "exec")
    if sys.version_info >= (3, 15):
        yield frozendict(a=1, b=frozendict())  # noqa: F821


def cases():
    for value in values():
        for protocol in range(3 if value is cycle else 0, marshal.version + 1):  # before 3, it never ends
            try:
                yield protocol, marshal.dumps(value, protocol)
            except ValueError:  # the protocol is too old for it
                pass


def describe(value, seen):
    """Tells types apart, ignores the order of sets, and shows which mutable objects are shared."""
    if isinstance(value, (list, dict, set)):
        if id(value) in seen:
            return seen.index(id(value))
        seen.append(id(value))
    if isinstance(value, (set, frozenset)):
        parts = sorted(repr(describe(item, seen)) for item in value)
    elif isinstance(value, (list, tuple)):
        parts = [describe(item, seen) for item in value]
    elif hasattr(value, "items"):
        parts = [(describe(key, seen), describe(value[key], seen)) for key in sorted(value, key=repr)]
    else:
        parts = value if hasattr(value, "co_code") else repr(value)
    return type(value), parts


if sys.argv[1] == "dump":
    for protocol, data in cases():
        print("%d %s" % (protocol, binascii.hexlify(data).decode()))
else:
    lines = open(sys.argv[2]).readlines()
    assert len(lines) == len(list(cases()))
    for (protocol, data), line in zip(cases(), lines):
        want, got = marshal.loads(data), marshal.loads(binascii.unhexlify(line.split()[1]))
        assert describe(got, []) == describe(want, []), (protocol, got, want)
