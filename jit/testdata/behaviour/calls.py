"""Every way to pass arguments, and every way to get it wrong."""

import functools

from _support import case, singles, surprise


def plain(a, b):
    return a, b


def defaults(a, b=2, c=3):
    return a, b, c


def marked(a, /, b=2, *, c=3):
    return a, b, c


def required(a, b=1, *, c):
    return a, b, c


def rest(a, *args, **kwargs):
    return a, args, kwargs


class Thing:
    def __init__(self, a=0, b=0):
        self.a = a, b

    def __repr__(self):
        return f"Thing{self.a}"

    def __call__(self, a, b=0):
        return "call", a, b

    def method(self, a, b=0):
        return "method", a, b

    @classmethod
    def of(cls, a, b=0):
        return cls.__name__, a, b

    @staticmethod
    def static(a, b=0):
        return "static", a, b


CALLEES = dict(plain=plain, defaults=defaults, marked=marked, required=required, rest=rest, type=Thing, instance=Thing(),
               method=Thing().method, of=Thing.of, static=Thing().static, partial=functools.partial(defaults, 0),
               builtin=max, descriptor=int.__add__, wrapper=(5).__add__, none=None)
for arguments in ["1", "1, 2", "1, 2, 3, 4", "1, b=2", "b=2, a=1", "1, c=5", "1, z=0", "*[1, 2]", "1, **{'b': 2}"]:
    surprise(f"name: CALLEES[name]({arguments})", ("rest",) if "a=" not in arguments else ("plain",), singles(CALLEES))
surprise("a: rest(*a)", ((1,),), singles([[1, 2], "ab", (), 5]))
surprise("a: rest(1, x=1, **a)", ({},), singles([{"y": 2}, {"x": 2}, {"a": 2}, {1: 2}, 5]))
surprise("a: (defaults(a), defaults(a, c=a), marked(a, c=a), Thing(b=a), Thing.of(a), Thing.static(a), Thing().method(a))",
         (1,), singles([2.5, None]))


@case
def keyword_dict_is_copied():
    def take(**kwargs):
        kwargs["n"] += 1
        return kwargs["n"]

    given = {"n": 0}
    return sum([take(**given) for _ in range(200)]), given


@case
def mutable_default_is_shared():
    def note(item, log=[]):
        log.append(item)
        return len(log)

    return [note(i) for i in range(200)][-1]


@case
def many_arguments():
    def wide(a, b, c, d, e, f, g, h, i, j, k, m):
        return a - b + c * d - e + f * g - h + i * j - k + m

    return sum([wide(n, 1.5, n, 2, 0.5, n, 3, n, 2.5, n, 7, n if n < 200 else 2**70) for n in range(300)])


@case
def callbacks_from_c():
    keys = list(range(200)) + [0.5, 2**70]
    return sorted(keys, key=lambda k: -k)[:3], functools.reduce(lambda a, b: a + b, keys), max(map(lambda k: k % 7, keys))
