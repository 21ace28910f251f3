"""Compile a standard library and its tests: compile_tree.py LIB TESTS OUT. Runs on 2.7 too."""

import gc
import os
import py_compile
import sys


def compile_tree(source, out, skipped):
    # type: (str, str, list[str]) -> None
    for folder, subfolders, names in os.walk(source):
        subfolders[:] = [name for name in subfolders if os.path.join(folder, name) not in skipped]
        target = os.path.normpath(os.path.join(out, os.path.relpath(folder, source)))
        for name in names:
            if not name.endswith(".py"):
                continue
            if not os.path.isdir(target):
                os.makedirs(target)
            try:
                py_compile.compile(os.path.join(folder, name), os.path.join(target, name + "c"), doraise=True)
            except py_compile.PyCompileError:
                pass  # The tests include files that are wrong on purpose.


def main(library, tests, out):
    # type: (str, str, str) -> None
    gc.disable()
    compile_tree(library, out, [os.path.join(library, name) for name in ("site-packages", "dist-packages", "test")])
    if tests:
        compile_tree(tests, os.path.join(out, "test"), [])


main(*sys.argv[1:])
