"""CPython's side of the file benchmarks, and the maker of their inputs.

Usage: peer.py JOB ARG...  Each job imports only what it needs, as start-up is timed too.
"""

import marshal
import os
import sys

HEADER_SIZE = 16


def files(path: str, suffix: str) -> list[str]:
    if not os.path.isdir(path):
        return [path]
    found = []
    for folder, subfolders, names in os.walk(path):
        subfolders[:] = [name for name in subfolders if name != "site-packages"]
        found += [os.path.join(folder, name) for name in names if name.endswith(suffix)]
    return found


def read(path: str) -> bytes:
    with open(path, "rb") as file:
        return file.read()


def load(*paths: str) -> None:
    for path in paths:
        for name in files(path, ".pyc"):
            marshal.loads(memoryview(read(name))[HEADER_SIZE:])


def disassemble(path: str) -> None:
    import dis

    sys.set_int_max_str_digits(0)
    sys.stdout = open(1, "w", encoding="utf-8", errors="backslashreplace")
    for name in files(path, ".pyc"):
        dis.dis(marshal.loads(memoryview(read(name))[HEADER_SIZE:]))
    sys.stdout.flush()


def compile_source(source: str, target: str) -> None:
    """Compile a file or a library, leaving out the tests of syntax errors."""
    import py_compile
    import warnings

    warnings.simplefilter("ignore")
    for name in files(source, ".py"):
        output = target if name == source else os.path.join(target, os.path.relpath(name, source) + "c")
        py_compile.compile(name, output, quiet=2)


def make_constant(count: str, target: str) -> None:
    """Write a module whose one constant is a tuple of that many integers."""
    from importlib.util import MAGIC_NUMBER

    code = compile("table = 0.5", "constant.py", "exec")
    code = code.replace(co_consts=(tuple(range(int(count))), *code.co_consts[1:]))
    with open(target, "wb") as file:
        file.write(MAGIC_NUMBER.ljust(HEADER_SIZE, b"\0") + marshal.dumps(code))


if __name__ == "__main__":
    globals()[sys.argv[1]](*sys.argv[2:])
