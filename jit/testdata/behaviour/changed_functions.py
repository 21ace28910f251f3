"""A function's code or defaults change in the middle of a hot loop."""

from _support import runs

SOURCE = """
def callee(a, b=2, *, c=3): return a + b + c
def other(a, b, *, c): return "other", b, c
def generator(a, b, *, c): yield a
class Thing:
    def method(self, b=2): return b
    @property
    def value(self): return 1

def loop(change):
    thing, results = Thing(), []
    for i in range(260):
        if i == 200:
            change()
        try:
            result = callee(1)
            results.append((list(result) if hasattr(result, "send") else result, thing.method(), thing.value))
        except TypeError as error:
            results.append(str(error))
    return results

def change():
    %s
"""

for change in [
    "callee.__code__ = other.__code__",
    "callee.__code__ = generator.__code__",
    "callee.__defaults__ = (20.5,)",
    "callee.__defaults__ = (10, 20)",
    "callee.__defaults__ = None",
    "callee.__kwdefaults__ = {'c': 30}",
    "callee.__kwdefaults__['c'] = 40",
    "callee.__kwdefaults__.clear()",
    "Thing.method.__defaults__ = ('new',)",
    "Thing.method.__code__ = (lambda self, b: -b).__code__",
    "Thing.value.fget.__code__ = (lambda self: 'new').__code__",
]:
    namespace = {}
    exec("import warnings; warnings.simplefilter('ignore')" * ("generator" in change) + SOURCE % change, namespace)
    print(change, runs(namespace["loop"](namespace["change"])))


def outlives_itself(n):
    if n == 200:
        outlives_itself.__code__ = (lambda n: "replaced").__code__
    return "original"


print(runs([outlives_itself(n) for n in range(260)]))
