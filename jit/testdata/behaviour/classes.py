"""Construction, inheritance and operators."""

from _support import attempt, case, runs


@case
def odd_constructors():
    class Usual:
        def __init__(self, n):
            self.n = n
            return None if n != 180 else n

    class Replaced(Usual):
        def __new__(cls, n):
            return n

    class Meta(type):
        def __call__(cls, n):
            return "meta"

    class Abstract(Usual):
        pass

    Abstract.__abstractmethods__ = frozenset("f")
    classes = [Usual] * 200 + [Replaced, Meta("M", (), {}), Abstract, type("Bare", (), {})]
    return runs([attempt(lambda c, n: type(c(n)).__name__, c, n) for n, c in enumerate(classes)])


@case
def super_follows_the_instance():
    class A:
        def name(self):
            return "A"

        @classmethod
        def kind(cls):
            return cls.__name__

    class B(A):
        def name(self):
            return "B" + super().name() + super().kind()

    class C(A):
        def name(self):
            return "C" + super(C, self).name()

    class D(B, C):
        pass

    return runs([thing.name() for thing in [B()] * 200 + [D()] * 50]), attempt(B.name, 1)


@case
def operators():
    class V:
        def __init__(self, n):
            self.n = n

        def __repr__(self):
            return f"V({self.n})"

        def __add__(self, other):
            return V(self.n + other.n) if isinstance(other, V) else NotImplemented

        def __iadd__(self, other):
            return NotImplemented

        def __lt__(self, other):
            return self.n < other.n if type(other) is V else NotImplemented

        def __eq__(self, other):
            return NotImplemented

    class Sub(V):
        def __radd__(self, other):
            return "the subclass goes first"

        def __gt__(self, other):
            return "reflected"

    class Other:
        def __radd__(self, other):
            return "radd"

    def in_place(a, b):
        a += b
        return a

    others = [V(2)] * 150 + [Sub(2), Other(), 1]
    return [runs([attempt(f, V(1), other) for other in others])
            for f in (lambda a, b: a + b, in_place, lambda a, b: a < b, lambda a, b: (a == b, a != b, a == a))]


@case
def container_protocol():
    class Box:
        def __init__(self):
            self.n = 0

        def __len__(self):
            return 190 - self.n

        def __getitem__(self, key):
            return key

        def __setitem__(self, key, value):
            self.n = value

        def __contains__(self, item):
            return [item] if item < 100 else []

    box, results = Box(), []
    for i in range(200):
        box[i, 0] = box[i]
        results.append((attempt(lambda: bool(box))[:5], i in box))
    return runs(results)


@case
def temporary_object_escapes_late():
    class Pair:
        def __init__(self, a, b):
            self.a, self.b = a, b

    kept, total = [], 0
    for i in range(300):
        inner = Pair(i, i * 0.5)
        outer = Pair(inner, (inner, i))
        inner.a += 1
        if i == 250:
            inner.b = outer
            kept.append(outer)
        total += outer.a.a
    return total, kept[0].a is kept[0].b[0], kept[0].a.b is kept[0], kept[0].a.a


@case
def many_receivers():
    classes = [type(f"C{n}", (), {"get": lambda self, n=n: n}) for n in range(40)]
    return sum([classes[i % (1 + i // 100)]().get() for i in range(4000)])


@case
def super_finds_any_attribute():
    class Base(list):
        limit = 3
        size = property(len)
        make = classmethod(lambda cls: cls.__name__)

    class Derived(Base):
        def __init__(self, *args):
            super().__init__(*args)

        def parts(self):
            return super().limit, super().size, super().make(), super().count(1), attempt(lambda: super(Derived, self).absent)

        @classmethod
        def named(cls):
            return super().make(), super().limit, super().count([1], 1)

    results = []
    for i in range(300):
        if i == 200:
            Base.limit, Base.count = 4, lambda *args: len(args)
        results.append((Derived([1, 1]).parts(), Derived.named()))
    return runs(results)
