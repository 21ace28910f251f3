"""Python calls use no C stack, so under a raised limit they go far deeper than it would allow."""

import sys
import threading

sys.setrecursionlimit(600_000)


def descend(n, bottom):
    return bottom() if n == 0 else descend(n - 1, bottom) + 1


def count_frames():
    frame, count = sys._getframe(), 0
    while frame := frame.f_back:
        count += 1
    return count


class Walker:
    def walk(self, n):
        return 0 if n == 0 else 1 + self.walk(n - 1)


print(descend(500_000, int), descend(100_000, float), descend(100_000, count_frames), Walker().walk(200_000))
try:
    descend(50_000, lambda: 1 // 0)
except ZeroDivisionError as error:
    print(error)

threading.stack_size(256 * 1024)
thread = threading.Thread(target=lambda: print(descend(100_000, int)))
thread.start()
thread.join()
