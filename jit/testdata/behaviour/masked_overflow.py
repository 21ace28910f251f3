"""Products past 64 bits that are masked keep their low bits, whatever the operands turn into."""

from _support import attempt


def mix(h, salt):
    h = (h * 0x85EBCA6B) & 0xFFFFFFFF
    h = (h * 6364136223846793005 + 1442695040888963407) % 2**48
    h = (h * 0x5DEECE66D + salt) & 0x7FFFFFFFFFFFFFFF
    low = ((h << 40) ^ 77) & 0xFFFFFFFFFFFF
    return h, low, (h * -h - 3) % 256, (h * h) & -256, (h * h) % 1000, (h * h) % -8, (h * h) & 0xFFFFFFFFFFFFFFFF


class Salt(int):
    def __radd__(self, other):
        print("sees", other)
        return 1


h = 1
for i in range(300):
    h, *rest = mix(h, i - 150)
    if i % 50 == 0:
        print(h, rest)
for start, salt in [(-h, 0), (2**70 + 1, 1), (h, 2**70), (h, 0.5), (h, Salt(2)), (True, True), (1.5, 1), (-(2**63), -1)]:
    print(attempt(mix, start, salt))
