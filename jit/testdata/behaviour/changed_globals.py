"""A global or a builtin changes in the middle of a hot loop."""

import builtins
import types

from _support import attempt, case, runs

SCALE = 2


def helper(n):
    return n + 1


def scaled(n):
    return n * SCALE


def size(items):
    return len(items)


def during(observe, *changes):
    """Observe 150 times before and after each change."""
    results = []
    for change in (*changes, None):
        for i in range(150):
            results.append(attempt(observe))
            if change and i == 149:
                change()
    return runs(results)


@case
def assigned_in_the_loop():
    global SCALE
    total = 0
    for i in range(400):
        total += SCALE + scaled(1)
        if i in (200, 300):
            SCALE = SCALE * 1.5
    return total


@case
def assigned_by_c_code_in_the_same_expression():
    namespace, total = globals(), 0
    for i in range(300):
        total += SCALE + (namespace.update({"SCALE": 7} if i == 200 else {}) or 0) + SCALE
    return total


@case
def assigned_by_a_destructor():
    class Trap:
        def __del__(self):
            global SCALE
            SCALE = 1000

    items, total = [None] * 300, 0
    items[200] = Trap()
    for i in range(300):
        items[i] = None
        total += SCALE
    return total


@case
def deleted_and_restored():
    return during(lambda: scaled(1), lambda: globals().pop("SCALE"), lambda: globals().update(SCALE="s"))


@case
def function_is_rebound():
    return during(lambda: helper(1), lambda: globals().update(helper=lambda n: -n), lambda: globals().update(helper=str))


@case
def builtin_is_shadowed_then_replaced():
    original, namespace, results = len, globals(), []
    for i in range(600):
        if i == 150:
            namespace["len"] = lambda items: "global"
        if i == 300:
            del namespace["len"]
        if i == 450:
            builtins.len = lambda items: "builtin"
        results.append(size("ab"))
    builtins.len = original
    return runs(results)


@case
def range_is_shadowed():
    def total():
        n = 0
        for i in range(4):
            n += i
        return n

    namespace, results = globals(), []
    for i in (*range(300),):
        if i == 200:
            namespace["range"] = lambda n: [10]
        results.append(total())
    del namespace["range"]
    return runs(results)


@case
def namespace_is_resized():
    global SCALE
    SCALE = 0
    for i in range(600):
        SCALE += 1
        if i > 200:
            globals()[f"filler{i}"] = i
    return SCALE


@case
def one_code_two_namespaces():
    class Lookup(dict):
        def __missing__(self, name):
            return 9

    functions = [types.FunctionType(scaled.__code__, namespace)
                 for namespace in ({"SCALE": 3}, {"SCALE": 4}, {"__builtins__": {"SCALE": 5}}, Lookup())]
    return runs([function(1) for function in functions for _ in range(150)])


@case
def module_attribute():
    module = types.ModuleType("module")
    module.x = 1

    class Computed(types.ModuleType):
        x = property(lambda self: "property")

    return during(lambda: module.x, lambda: setattr(module, "x", 2), lambda: delattr(module, "x"),
                  lambda: setattr(module, "__getattr__", str), lambda: setattr(module, "__class__", Computed))
