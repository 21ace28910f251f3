"""fractions and statistics: exact arithmetic on small rationals."""

import statistics
from fractions import Fraction

total = Fraction(0)
for n in range(1, 4000):
    values = [Fraction(k * n % 17 + 1, k % 12 + 1) for k in range(25)]
    spread = statistics.pvariance(values) + statistics.median(values) - statistics.mean(values)
    total += sum(a * b - a / b for a, b in zip(values, values[1:]) if a < b) + spread.limit_denominator(12)
    total %= 1000
print(total)
