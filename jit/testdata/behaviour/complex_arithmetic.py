"""Complex numbers keep each version's signed zeros, infinities and errors."""

from _support import INF, NAN, case, pairs, singles, surprise

PARTS = [0.0, -0.0, 1.5, -1e308, INF, NAN]
NUMBERS = [complex(a, b) for a, b in pairs(PARTS, PARTS)]

for operator in "+-*":
    surprise(f"a, b: a {operator} b", (1j, 2 + 1j), pairs(NUMBERS[::2], NUMBERS[1::3]))
    surprise(f"a, b: (a {operator} b, b {operator} a)", (1j, 2.5), pairs(NUMBERS, PARTS))
    surprise(f"a, b: (a {operator} b, b {operator} a)", (1j, 2), pairs(NUMBERS[::5], [0, -1, True, 2**53 + 1, 10**400]))
for source in ["a ** 2", "abs(a)", "(a.real, a.imag)", "not a * 1j", "a / 2j", "(a + 1).conjugate()", "a + 1 == a"]:
    surprise("a: " + source, (1 + 2j,), singles([*NUMBERS, 1e308 + 1.7e308j, 3, 2.5]))
surprise("a, b: complex(a, b)", (1.0, 2), pairs([*PARTS, 1j], [*PARTS, 1, 10**400]))


@case
def escape_times():
    times = []
    for x in range(40):
        z, c = 0j, complex(x / 16 - 2, 0.3)
        for lap in range(60):
            z = z * z + c if lap != 50 else 0.25
            if abs(z) > 2:
                break
        times.append((lap, z))
    return times
