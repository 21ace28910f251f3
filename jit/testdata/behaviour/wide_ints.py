"""Formulas over ints of up to 128 bits give the interpreter's results, however the operands drift."""

import math  # noqa: F401 (the sources below use it)
import random

from _support import INTS, attempt, pairs, singles, surprise

MASK = 2**64 - 1
MODULUS = 2**64
PRIME = 2**61 - 1
rng = random.Random(7)
LEAVES = ["a", "b", "c", "3", "-5", "0x9E3779B97F4A7C15", "6364136223846793005", "MASK"]
REDUCTIONS = ["& MASK", "& 0xFFFFFFFF", "& c", "% MODULUS", "% 2**64", "% 2**63", "% PRIME", "% c", "// PRIME", "// c",
              ">> 33", ">> 64", ">> n", "/ 2**64", "* 0.5", "< b", "== c", "and 1", "+ 1"]


def formula(depth):
    if depth == 0 or rng.random() < 0.2:
        return rng.choice(LEAVES)
    shape = rng.choice(["({} + {})", "({} - {})", "({} * {})", "({} * {})", "({} ^ {})", "({} | {})", "({} & {})",
                        "({} << 13)", "({} << n)", "~{}", "-{}", "({} & MASK)"])
    return shape.format(formula(depth - 1), formula(depth - 1))


def operands(bits):
    return *(rng.getrandbits(bits) for _ in "abc"), rng.randrange(64)


for _ in range(70):
    source = f"{formula(rng.randint(1, 3))} {rng.choice(REDUCTIONS)}"
    function = eval("lambda a, b, c, n: " + source)
    usual = rng.choice([40, 62, 64, 64])
    calls = [operands(usual) for _ in range(90)]
    calls += [(*rng.choices([*INTS, MASK, True], k=3), rng.choice([0, 1, 63, 64, 70])) for _ in range(25)]
    print(source, hash(tuple(ord(c) for args in calls for c in attempt(function, *args))))


def splitmix(state, laps):
    total = 0
    for lap in range(laps):
        state = (state + 0x9E3779B97F4A7C15) & MASK
        z = (state ^ state >> 30) * 0xBF58476D1CE4E5B9 & MASK
        if z & 1:
            z = (z << 7 | z >> 57) & MASK
        total ^= z
        if lap == 250:
            state = 5
            print(sorted(locals().items()))
    return state, total


print(splitmix(1, 400), splitmix(-1, 300), attempt(splitmix, 1.0, 3))

small = [n for n in INTS if -10 < n < 300]
surprise("a, b: math.gcd(a, b)", (12, 18), pairs(INTS, INTS))
surprise("a: math.isqrt(a)", (99,), singles([*INTS, *(r * r + d for r in (94906267, 3037000499) for d in (-1, 0, 1))]))
surprise("a, b: a ** b", (3, 9), pairs(INTS, [*small[:6], 39, 40, 62, 63]))
surprise("a, b: pow(a, b, PRIME)", (3, 1000), pairs(INTS, INTS))
surprise("a, m: pow(a, 65537, m)", (3, 1000), pairs(INTS, INTS))
