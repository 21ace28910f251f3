"""Constant operands invite strength reduction."""

from _support import INTS, singles, surprise

VALUES = singles(INTS + [9, 10, -9, -10, -11, 2**63 - 2, -2**63 + 1, 10**18, -10**18])
for constant in [1, -1, 2, -2, 3, 7, -7, 8, 10, 1000000007, 2**31, 2**62, 2**63 - 1]:
    surprise(f"a: (a // {constant}, a % {constant})", (17,), VALUES)
for source in ["a * 0", "a * -1", "a * 8", "a / 2", "a / 3", "a ** 2", "a ** 0", "a % 2 == 0", "a % 4 == 3", "100 // a",
               "-100 % a", "a + 2147483648", "a - -2147483648", "a if a > 0 else a // 0"]:
    surprise("a: " + source, (17,), VALUES)
