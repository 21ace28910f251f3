"""Built-ins that cold code hands a hot generator or key function leave later calls as they were."""

import weakref

from _support import attempt


class Thing:
    pass


def is_freed_at_once(thing):
    reference = weakref.ref(thing)
    del thing
    return reference() is None


def negated(n):
    return -n


print(sum(i * i for i in range(900)), is_freed_at_once(Thing()))
print(any(i > 700 for i in range(900)), is_freed_at_once(Thing()))
print(max(range(900), key=negated), sorted(range(900), key=negated)[0], is_freed_at_once(Thing()))
print(len("".join(str(i) for i in range(900))), len(list(map(negated, range(900)))), is_freed_at_once(Thing()))
print(sum(sum(is_freed_at_once(Thing()) for _ in range(i % 3)) for i in range(900)), is_freed_at_once(Thing()))
print(attempt(min, (1 // (800 - i) for i in range(900))), is_freed_at_once(Thing()))
