"""Helpers for the programs in this folder, whose output must not depend on who runs them."""

import sys

WARM = 120  # calls or iterations after which code is compiled, at the thresholds that the tests use


def skip_unless(condition):
    if not condition:
        sys.exit(77)


def attempt(function, *args, **kwargs):
    """Describe the result of a call, or its exception."""
    try:
        return repr(function(*args, **kwargs))
    except BaseException as error:
        return f"{type(error).__name__}: {error}"


def case(function):
    """Run a function at once and print its result. An exception ends the program: a case must not rot."""
    print(f"{function.__name__}: {function()!r}")
    return function


def runs(values):
    """Shorten a sequence to (repr, length) for each run of equal values."""
    result = []
    for value in map(repr, values):
        if result and result[-1][0] == value:
            result[-1][1] += 1
        else:
            result.append([value, 1])
    return result


def warmed(function, *args):
    """Return a copy of a function that has only ever seen these arguments."""
    copy = type(function)(function.__code__.replace(), function.__globals__, None, function.__defaults__,
                          function.__closure__)
    copy.__kwdefaults__ = function.__kwdefaults__
    for _ in range(WARM):
        copy(*args)
    return copy


def kind(value):
    if type(value) is int:
        return (value.bit_length() > 30) + (value.bit_length() > 62) + (value.bit_length() > 64)
    return type(value).__name__


def surprise(source, usual, unusual):
    """Print what "lambda " + source makes of each tuple of arguments, after it got used to the usual ones.

    Failed guards make code general, which would hide the fast path from later arguments. So each
    kind of argument and result meets a copy of its own.
    """
    function = eval("lambda " + source, sys._getframe(1).f_globals)
    copies = {}
    for args in unusual:
        try:
            result = kind(function(*args))
        except BaseException as error:
            result = type(error)
        key = result, frozenset(map(kind, args))
        if key not in copies:
            copies[key] = warmed(function, *usual)
        print(source, args, attempt(copies[key], *args))


def pairs(left, right):
    return [(a, b) for a in left for b in right]


def singles(values):
    return [(value,) for value in values]


def frames(error):
    """List the function, line and columns of each entry of an exception's traceback."""
    result = []
    entry = error.__traceback__
    while entry:
        code = entry.tb_frame.f_code
        result.append((code.co_name, entry.tb_lineno, list(code.co_positions())[entry.tb_lasti // 2][2:]))
        entry = entry.tb_next
    return result


INTS = [0, 1, -1, 2, -3, 7, 256, 257, -6, 2**30 - 1, 2**30, -2**30, 2**31, -2**31, 2**32 + 1, 3037000500, 2**53 + 1,
        2**60, 2**62, 2**63 - 1, -2**63, 2**63, -2**63 - 1, 2**64, -10**30]
INF = float("inf")
NAN = float("nan")
FLOATS = [0.0, -0.0, 1.0, -1.0, 0.1, 0.5, -0.5, 1.5, 2.5, -7.25, 3.0, 1e16, 2.0**53, 2.0**63, -2.0**63, 1e308, -1e308,
          5e-324, INF, -INF, NAN]
