import math

from _support import FLOATS, case, pairs, runs, singles, surprise

VALUES = singles(FLOATS + [0, 4, -4, 2**53 + 1, 10**400, True, "1", 710.0])
for name in "sqrt sin cos tan exp log log2 log10 floor ceil trunc fabs atan asin tanh isnan isinf isfinite".split():
    surprise(f"a: math.{name}(a)", (0.5,), VALUES)
for name in "pow atan2 hypot copysign fmod log".split():
    surprise(f"a, b: math.{name}(a, b)", (1.5, 2.0), pairs(FLOATS[::2] + [-1.0], FLOATS[::2] + [0.5]))
surprise("a, b: (math.gcd(a, b), math.isqrt(a))", (12, 18), pairs([0, 15, -4, 2**63 - 1, 2**64], [0, -6, -2**63]))


@case
def function_is_replaced():
    results, original = [], math.sqrt
    for i in range(300):
        if i == 200:
            math.sqrt = abs
        results.append(math.sqrt(4.0))
    math.sqrt = original
    return runs(results)


@case
def unused_result_still_raises():
    try:
        for i in range(300):
            math.sqrt(200.0 - i)
    except ValueError:
        return i
