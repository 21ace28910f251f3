"""Both sides of a fork go on in compiled code, and find new hot code."""

import os
import sys


def child_only(n):
    return sum([i * 0.5 for i in range(n)])


def parent_only(n):
    return sum([i * 3 for i in range(n)])


def main():
    total, child = 0, None
    for i in range(600):
        if i == 200:
            child = os.fork()
        total += i if child != 0 else 0.25
    if child == 0:
        print("child", total, [child_only(200) for _ in range(50)][-1])
        sys.exit(3)
    result = [parent_only(200) for _ in range(50)][-1]
    pid, status = os.wait()
    print("parent", total, result, pid == child, os.waitstatus_to_exitcode(status))


main()
