# status: 1
"""The report of an uncaught exception has no frame but the program's."""

import atexit


def invert(n):
    return 1 / (200 - n)


def main():
    total = 0
    for i in range(300):
        try:
            total += invert(i)
        except ZeroDivisionError as error:
            raise RuntimeError(total) from error


atexit.register(print, "at exit")
main()
