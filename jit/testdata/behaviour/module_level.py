"""Loops whose variables live in a module's or a class's namespace."""

import sys


def peek():
    return total


def poke():
    global total
    total = 0.5


total = 0
for i in range(400):
    total += i
    if i == 150:
        print(peek(), globals()["i"], sys.modules[__name__].total)
    if i == 200:
        poke()
    if i == 300:
        globals()["total"] = 7
print(total, i)

try:
    for i in range(300):
        total = i * 2
        total //= 250 - i
except ZeroDivisionError:
    print(total, i)

try:
    for i in range(300):
        if i == 200:
            del total
        last = total
except NameError as error:
    print(error, i)


class Body:
    count = 0
    for k in range(300):
        count += i
        if k == 200:
            i = 1


print(Body.count, Body.k, i)


class Recording(dict):
    stores = 0

    def __setitem__(self, key, value):
        self.stores += 1
        super().__setitem__(key, value)


code = compile("n = 0\nfor j in range(300): n += step", "<loop>", "exec")
for namespace in [{}, {"step": 0.5}, Recording()]:
    exec(code, {"step": 2}, namespace)
    print(namespace["n"], getattr(namespace, "stores", None))
