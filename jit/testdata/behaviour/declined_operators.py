"""An operator's method that returns NotImplemented runs once, and errors name the operator that was written."""

import sys

from _support import attempt, pairs, runs

calls = 0


def judge(other):
    return 1 if type(other) is int and other < 200 else NotImplemented


class Picky(list):
    def __add__(self, other):
        global calls
        calls += 1
        return judge(other)

    def __lt__(self, other):
        global calls
        calls += 1
        if other == 280:
            sys._getframe().f_locals  # noqa: B018 (the frame leaves compiled code)
        return judge(other)

    __eq__ = __mul__ = __sub__ = __lt__


for source in ["a + b", "a - b", "a < b", "a == b", "1 if a == b else 2", "a == (a if b > 250 else b)"]:
    function = eval("lambda a, b: " + source)
    print(source, runs(attempt(function, Picky(), i) for i in range(300)), calls)

LEAVES = [1, 2.5, "a", b"b", None, True]
for operator in ["+=", "-=", "*=", "**=", "&=", "@="]:
    for a, b in pairs(LEAVES, LEAVES):
        exec(f"def update(a, b):\n    a {operator} b\n    return a")
        print(runs(attempt(update, a, b) for _ in range(30)))  # noqa: F821
