"""Compare the JSON listing of each .pyc file, one a line in the named file, with what dis and marshal say."""
import dis
import json
import marshal
import sys
import types


def comparable(value):
    """Sets print in another order, code objects with an address, and each Python knows other characters."""
    if isinstance(value, tuple):
        return all(map(comparable, value))
    if isinstance(value, str):
        return all(ord(c) < 0x250 for c in value)
    if isinstance(value, int):
        return value.bit_length() < 14000
    return not isinstance(value, (frozenset, types.CodeType))


def same(ours, theirs, *where):
    if ours != theirs:
        sys.exit(ascii(where + (ours, theirs))[:1000])


def compare(listed, code, path):
    where = (path, code.co_name)
    for field in "name filename firstlineno argcount kwonlyargcount nlocals stacksize flags".split():
        same(listed[field], getattr(code, "co_" + field), where, field)
    for field in "names varnames cellvars freevars".split():
        same(tuple(listed[field]), getattr(code, "co_" + field), where, field)
    for text, value in zip(listed["consts"], code.co_consts):
        if comparable(value):
            same(text, repr(value), where)

    rows = list(dis.get_instructions(code))
    same(len(listed["instructions"]), len(rows), where)
    for ours, row in zip(listed["instructions"], rows):
        same((ours["offset"], ours["opname"], ours["arg"]), (row.offset, row.opname, row.arg), where)
        same(ours.get("error"), None, where, row)
        if row.opcode in dis.hasjrel + dis.hasjabs:
            same(ours["target"], row.argval, where, row)
        elif row.opcode in dis.hasconst:
            same(ours["argrepr"], listed["consts"][row.arg], where, row)
        elif row.opcode in dis.hasname + dis.haslocal + dis.hasfree + dis.hascompare:
            names = ", ".join(row.argval) if isinstance(row.argval, tuple) else row.argval
            same(ours["argrepr"].split(" + ")[0], names, where, row)
        elif row.opname.startswith(("BINARY_OP", "CALL_INTRINSIC")):
            same(ours["argrepr"], row.argrepr, where, row)
        if hasattr(row, "positions"):
            same([ours[key] for key in ("line", "end_line", "column", "end_column")], list(row.positions), where, row)
        elif row.starts_line is not None:
            same(ours["line"], row.starts_line, where, row)
    if hasattr(code, "co_exceptiontable"):
        ranges = [tuple(entry) for entry in dis._parse_exception_table(code)]
        same([tuple(entry.values()) for entry in listed["exceptions"]], ranges, where)

    children = [value for value in code.co_consts if isinstance(value, types.CodeType)]
    same(len(listed["children"]), len(children), where)
    for pair in zip(listed["children"], children):
        compare(pair[0], pair[1], path)


if hasattr(sys, "set_int_max_str_digits"):
    sys.set_int_max_str_digits(0)
count = 0
for line in open(sys.argv[1], encoding="utf-8"):
    listed = json.loads(line)
    same(listed["python"], "%d.%d" % sys.version_info[:2])
    with open(listed["path"], "rb") as file:
        compare(listed["code"], marshal.loads(file.read()[16 if sys.version_info >= (3, 7) else 12:]), listed["path"])
    count += 1
print(count)
