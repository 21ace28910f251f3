"""Compare two folders of .pyc files as CPython loads them: judge.py ORIGINALS COPIES. Runs on 2.7 too.

Prints each difference, and then the number of files and of code objects.
"""

import marshal
import os
import struct
import sys
import types

MYPY = False
if MYPY:
    from typing import Any  # noqa: F401

HEADER_SIZE = 16 if sys.version_info >= (3, 7) else 12 if sys.version_info >= (3, 3) else 8

# Code's own == overlooks the stack size, the file name and more.
FIELDS = [name for name, kind in vars(types.CodeType).items() if name.startswith("co_") and not callable(kind)]
if "co_linetable" in FIELDS and "co_lnotab" in FIELDS:
    FIELDS.remove("co_lnotab")  # It follows from the other, and is deprecated.


class Judge:
    def __init__(self):
        # type: () -> None
        self.code_objects = 0
        self.nans = 0

    def exact(self, value):
        # type: (Any) -> Any
        """Return something whose == tells 1 from 1.0 and 0.0 from -0.0, and holds for a NaN."""
        if isinstance(value, types.CodeType):
            self.code_objects += 1
            return "code", tuple((name, self.exact(getattr(value, name))) for name in FIELDS)
        if isinstance(value, (float, complex)):
            self.nans += value != value
            return type(value), struct.pack("dd", value.real, value.imag)
        if isinstance(value, tuple):
            return tuple, tuple(self.exact(item) for item in value)
        if isinstance(value, frozenset):
            return frozenset, frozenset(self.exact(item) for item in value)
        if isinstance(value, slice):
            return slice, self.exact((value.start, value.stop, value.step))
        return type(value), value

    def difference(self, original, copy):
        # type: (bytes, bytes) -> str
        if original[:HEADER_SIZE] != copy[:HEADER_SIZE]:
            return "the header differs"
        left, right = marshal.loads(original[HEADER_SIZE:]), marshal.loads(copy[HEADER_SIZE:])
        nans = self.nans
        if self.exact(left) != Judge().exact(right):
            return "a field differs"
        if self.nans == nans and left != right:
            return "the code objects are not =="
        return ""


def read(path):
    # type: (str) -> bytes
    with open(path, "rb") as file:
        return file.read()


def main(originals, copies):
    # type: (str, str) -> None
    judge = Judge()
    files = 0
    for folder, _, names in os.walk(originals):
        for name in names:
            path = os.path.join(folder, name)
            relative = os.path.relpath(path, originals)
            difference = judge.difference(read(path), read(os.path.join(copies, relative)))
            files += 1
            if difference:
                print(relative + ": " + difference)
    print(str(files) + " files, " + str(judge.code_objects) + " code objects")


sys.setrecursionlimit(10000)
main(*sys.argv[1:])
