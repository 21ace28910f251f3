"""Descriptors that are borrowed, or that change their kind after the code is hot."""

from _support import attempt, case, runs


def changing(read, change):
    results = []
    for i in range(300):
        if i == 200:
            change()
        results.append(attempt(read))
    return runs(results)


def make_data_descriptor(cls):
    cls.__get__, cls.__set__ = lambda *_: "descriptor", lambda *_: 1 / 0


@case
def borrowed_slot():
    class Owner:
        __slots__ = ("slot",)

    class Borrower:
        __slots__ = ("other",)
        slot = Owner.slot

    def store(instance):
        instance.slot = 1

    instance = Borrower()
    instance.other = 5
    return runs((attempt(lambda: instance.slot), attempt(store, instance)) for _ in range(300))


@case
def metaclass_attribute_gains_set():
    class Plain:
        pass

    class Meta(type):
        name = Plain()

    class Class(metaclass=Meta):
        name = "own"

    return changing(lambda: Class.name, lambda: make_data_descriptor(Plain))


def shadowed(access, materialized):
    class Plain:
        pass

    class Class:
        name = Plain()

    instance = Class()
    instance.name = "own"
    if materialized:
        instance.__dict__ = {"name": "own"}
    return changing(lambda: access(instance), lambda: make_data_descriptor(Plain))


@case
def class_attribute_gains_set():
    sources = ["def access(o): return o.name", "def access(o): o.name = 1"]
    results = []
    for source in sources:
        for materialized in False, True:
            exec(source, scope := {})
            results.append(shadowed(scope["access"], materialized))
    return results


@case
def subclass_of_super():
    class Super(super):
        pass

    class Base:
        def method(self):
            return 1

    class Derived(Base):
        def method(self):
            return Super().method(), __class__.__name__

    return runs(Derived().method() for _ in range(300))
