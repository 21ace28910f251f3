from types import ModuleType

from _support import attempt, case, runs


def read(thing):
    return thing.x


def write(thing):
    thing.x = 5
    return thing.x


def remove(thing):
    thing.x = 1
    del thing.x
    del thing.x


class Plain:
    def __init__(self):
        self.x = 1


class Reordered:
    def __init__(self):
        self.y = 0
        self.x = 2


class Slots:
    __slots__ = ("x",)


class Shared:
    x = "class"


class Property:
    @property
    def x(self):
        return "property"


class Fallback:
    @property
    def x(self):
        raise AttributeError("hidden")

    def __getattr__(self, name):
        return "getattr " + name


class Intercepting:
    def __getattribute__(self, name):
        return "getattribute"

    def __setattr__(self, name, value):
        print("setattr", name, value)


class Descriptor:
    def __get__(self, instance, owner):
        return "get", instance is None, owner.__name__


class Described:
    x = Descriptor()


class Number(int):
    pass


for access in (read, write, remove):
    things = [Plain() for _ in range(150)]
    things += [Reordered(), Slots(), Shared(), Property(), Fallback(), Intercepting(), Described(), Described, Number(1),
               type("Fresh", (), {"x": 3}), ModuleType("module"), None, 1]
    print(runs([attempt(access, thing) for thing in things]))


@case
def many_attributes():
    thing, total = Plain(), 0
    for i in range(300):
        setattr(thing, f"a{i}", i)
        thing.x += 1
        total += thing.x
    return total, len(vars(thing))


@case
def order_of_insertion():
    class Point:
        def __init__(self, flip):
            if flip:
                self.y, self.x = 1, 2
            else:
                self.x, self.y = 1, 2

    return runs([vars(Point(i >= 200)) for i in range(210)])


@case
def aliases_see_stores():
    def bump(a, b):
        before = a.x
        b.x = before + 0.5
        return a.x - before

    a, b = Plain(), Plain()
    return runs([bump(a, b if i < 200 else a) for i in range(300)])


@case
def shared_floats_are_not_overwritten():
    thing, kept = Plain(), []
    for i in range(300):
        thing.x += 0.5
        if i % 100 == 99:
            kept.append(thing.x)
    return kept
