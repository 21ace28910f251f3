"""Statements that 3.11 cannot parse."""

import sys

from _support import skip_unless

skip_unless(sys.version_info >= (3, 12))
exec("""
for i in range(150):
    type Alias[T] = list[T] | int

    def first[T: int, *Ts, **P](item: T) -> T:
        return item

    class Box[T](list[T]):
        size = i
        type Inner = size

print(Alias.__value__, first.__type_params__, first.__annotations__, first(1), Box.__orig_bases__, Box.Inner.__value__)
""")
if sys.version_info >= (3, 14):
    exec("""
def annotated(n):
    class Record:
        x: n
        if n % 2:
            y: str
    return Record.__annotations__

print([annotated(n) for n in range(150)][-2:])
""")
