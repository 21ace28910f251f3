"""A class or an instance changes in the middle of a hot loop."""

from _support import runs

SOURCE = """
class Base:
    limit = 1
    def get(self): return self.x
    def __add__(self, other): return "add"
class Thing(Base):
    def __init__(self): self.x = 1
class Other:
    limit = 2
    def __init__(self): self.x = "other"
    def get(self): return "other"
    def __add__(self, other): return "other"

def loop(thing, change):
    results = []
    for i in range(260):
        if i == 200:
            change(thing)
        try:
            results.append((thing.get(), thing.x, thing.limit, Thing.limit, thing + 1, Thing().x,
                            isinstance(thing, Base), not thing))
        except (AttributeError, TypeError) as error:
            results.append(str(error))
    return results

def change(thing):
    %s
"""

for change in [
    "Base.get = lambda self: 'replaced'",
    "Thing.get = lambda self: 'overridden'",
    "Thing.get = staticmethod(lambda: 'static')",
    "thing.get = lambda: 'instance'",
    "thing.__dict__['get'] = lambda: 'instance'",
    "del Base.get",
    "Base.limit = 5",
    "thing.limit = 6",
    "Base.x = property(lambda self: 'property', lambda self, value: None)",
    "Base.__add__ = lambda self, other: 'replaced'",
    "del Base.__add__",
    "Base.__len__ = lambda self: 0",
    "Thing.__init__ = Other.__init__",
    "Thing.__new__ = lambda cls: Other()",
    "Base.__getattribute__ = lambda self, name: str",
    "Base.__setattr__ = lambda self, name, value: object.__setattr__(self, name, 'set')",
    "Thing.__bases__ = (Other,)",
    "thing.__class__ = Other",
    "thing.__dict__ = {'x': 'new dict'}",
    "vars(thing)['x'] = 2.5",
    "vars(thing).clear()",
    "del thing.x",
    "for n in range(5000): Base.limit = n; thing.limit",
]:
    namespace = {}
    exec(SOURCE % change, namespace)
    print(change, runs(namespace["loop"](namespace["Thing"](), namespace["change"])))
