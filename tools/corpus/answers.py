"""Write what this interpreter says of .pyc files: answers.py STRIDE OUT < paths. Runs on 2.7 too.

Each file gets a line: for each code object, parents first, a checksum of each aspect
that answers.go lists. An aspect is made of tuples, lists, ints, strings and None, and
is summed as marshal's protocol 0 writes it, so that nearly all the work is done in C.
Every STRIDE-th file also goes through dis.get_instructions, which is ten times slower.
"""

import dis
import gc
import marshal
import struct
import sys
import types
import zlib

MYPY = False
if MYPY:
    from typing import Any, Iterator  # noqa: F401

PY2 = sys.version_info < (3,)
HEADER = 8 if PY2 else 12 if sys.version_info < (3, 7) else 16
FIELDS = (
    "name qualname filename firstlineno argcount posonlyargcount kwonlyargcount nlocals stacksize flags "
    "code names varnames cellvars freevars"
).split()
ATTRIBUTES = ["co_" + field for field in FIELDS]
TABLE = "co_linetable" if sys.version_info >= (3, 10) else "co_lnotab"
NAMING = frozenset(dis.hasname + dis.haslocal + dis.hasfree + dis.hascompare)
JUMPS = frozenset(dis.hasjrel + dis.hasjabs)
private = dis  # type: Any


def constant(value):
    # type: (Any) -> Any
    """Spell a constant so that equal spellings mean the same type and the same bits."""
    kind = type(value).__name__
    if value is None or kind in ("str", "bytes", "unicode"):
        return value
    if kind == "tuple":
        return tuple([constant(item) for item in value])
    if kind == "frozenset":
        parts = sorted([checksum(constant(item)) >> 1 for item in value])  # type: list[Any]
    elif kind == "slice":
        parts = [constant((value.start, value.stop, value.step))]
    elif kind in ("float", "complex"):
        parts = [struct.pack("<dd", value.real, value.imag)]
    elif kind in ("int", "long", "bool"):
        parts = [("%x" % value).encode()]
    else:
        parts = []
    return [kind.encode()] + parts


def checksum(aspect):
    # type: (Any) -> int
    return int(zlib.crc32(marshal.dumps(aspect, 0)) & 0xFFFFFFFF)


def unpack(bytecode):
    # type: (bytes) -> Iterator[tuple[int, int, Any]]
    """Stand in for dis._unpack_opargs, where the same loop is inside dis.disassemble."""
    data, offset, extended = bytearray(bytecode), 0, 0
    while offset < len(data):
        op = data[offset]
        if op < dis.HAVE_ARGUMENT:
            yield offset, op, None
            offset += 1
        else:
            arg = data[offset + 1] | data[offset + 2] << 8 | extended
            extended = arg << 16 if op == dis.EXTENDED_ARG else 0
            yield offset, op, arg
            offset += 3


def resolved(code):
    # type: (types.CodeType) -> list[Any]
    return [
        (row.offset, row.opname, row.arg, row.argval if row.opcode in NAMING or row.opcode in JUMPS else None)
        for row in dis.get_instructions(code)
    ]


def aspects(code, slowly):
    # type: (Any, bool) -> list[Any]
    exceptions = private._parse_exception_table(code) if hasattr(dis, "_parse_exception_table") else []
    return [
        [getattr(code, name, None) for name in ATTRIBUTES],
        [getattr(code, TABLE), getattr(code, "co_exceptiontable", None)],
        constant(code.co_consts),
        list(getattr(dis, "_unpack_opargs", unpack)(code.co_code)),
        list(dis.findlinestarts(code)),
        list(code.co_positions()) if hasattr(code, "co_positions") else [],
        [(start, end, target, depth, int(lasti)) for start, end, target, depth, lasti in exceptions],
        resolved(code) if slowly and not PY2 else [],
    ]


def walk(code):
    # type: (types.CodeType) -> list[types.CodeType]
    found = [code]
    for child in code.co_consts:
        if isinstance(child, types.CodeType):
            found += walk(child)
    return found


def main(stride, out_path):
    # type: (int, str) -> None
    gc.disable()
    with open(out_path, "w") as out:
        for number, path in enumerate(sys.stdin.read().splitlines()):
            with open(path, "rb") as pyc:
                module = marshal.loads(pyc.read()[HEADER:])
            for code in walk(module):
                out.write("".join(["%08x" % checksum(aspect) for aspect in aspects(code, number % stride == 0)]) + " ")
            out.write("\n")


main(int(sys.argv[1]), sys.argv[2])
