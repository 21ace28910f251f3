"""Checks the cases that eval_test.go wrote against this interpreter, and prints those that differ."""
import operator as operators  # noqa: F401
import struct
import sys
import warnings

warnings.simplefilter("error")


def double(bits):
    return struct.unpack(">d", struct.pack(">Q", bits))[0]


def text(*points):
    return u"".join((chr if sys.version_info[0] > 2 else unichr)(p) if p < 0x10000  # noqa: F821
                    else (b"\\U" + ("%08x" % p).encode()).decode("unicode-escape") for p in points)


def octets(*values):
    return bytes(bytearray(values))


def exactly(v):
    if isinstance(v, tuple):
        return [exactly(item) for item in v]
    return type(v), repr(v)


checked = 0
values = []
expectations = {}
for line in open(sys.argv[1]):
    kind, source, expected = line.rstrip("\n").split("\t")
    if kind == "value":
        values.append(eval(source))
        continue
    if kind == "operator":
        operator, symbol = eval("lambda x, y=None: " + source), source
        continue
    operands = [values[int(i)] for i in source.split()]
    try:
        got = operator(*operands)
    except Exception as error:
        got = error
    checked += 1
    if expected not in expectations:
        expectations[expected] = exactly(eval(expected))
    if exactly(got) != expectations[expected]:
        print("%s with %r is %r, not %r" % (symbol, operands, got, eval(expected)))
print("checked %d" % checked)
