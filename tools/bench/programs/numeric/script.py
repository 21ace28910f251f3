"""Module-level loops over globals: a Monte Carlo estimate of pi, a series and a histogram."""

state = 12345
inside = 0
trials = 700_000
histogram = [0] * 10
for _ in range(trials):
    state = (state * 1103515245 + 12345) % 2147483648
    x = state / 2147483648
    state = (state * 1103515245 + 12345) % 2147483648
    y = state / 2147483648
    if x * x + y * y <= 1.0:
        inside += 1
    histogram[int(x * 10)] += 1

series = 0.0
sign = 1
k = 0
while k < 1_500_000:
    series += sign / (2 * k + 1)
    sign = -sign
    k += 1

print(4 * inside / trials, 4 * series, histogram)
