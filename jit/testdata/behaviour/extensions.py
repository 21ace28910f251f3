"""What C code does to functions and frames behind the interpreter's back has its usual effect."""

import ctypes
import sys
import warnings

from _support import attempt, case, runs, warmed

api = ctypes.pythonapi


def double(n):
    return 2 * n


@ctypes.PYFUNCTYPE(ctypes.py_object, ctypes.c_void_p, ctypes.c_void_p, ctypes.c_size_t, ctypes.c_void_p)
def replacement(*_):
    return "replaced"


@case
def another_vectorcall():
    if sys.version_info < (3, 12):
        return None
    results = []
    for i in range(400):
        if i == 300:
            api.PyFunction_SetVectorcall(ctypes.py_object(double), replacement)
        results.append(double(1))
    return runs(results)


@case
def variables_read_from_c():
    if sys.version_info < (3, 13):
        return None
    look = api.PyEval_GetFrameLocals
    look.restype = ctypes.py_object

    def total(n, inspect):
        so_far = 0.0
        for i in range(n):
            so_far += i * 0.5
        return inspect().get("so_far")

    return runs(total(3, look if i > 300 else dict) for i in range(400))


@case
def strings_that_are_not_ready():
    if sys.version_info >= (3, 12):
        return None
    warnings.simplefilter("ignore", DeprecationWarning)
    api.PyUnicode_FromUnicode.restype, api.PyUnicode_AsUnicode.restype = ctypes.py_object, ctypes.c_void_p

    def legacy(text):
        made = api.PyUnicode_FromUnicode(None, ctypes.c_ssize_t(len(text)))
        ctypes.memmove(api.PyUnicode_AsUnicode(ctypes.py_object(made)), text.encode("utf-32-le"), 4 * len(text))
        return made

    uses = [lambda s: len(s), lambda s: not s, lambda s: s == "a", lambda s: s == "ab", lambda s: s[1:], lambda s: s in ("ab", "a"),
            lambda s: "ab" in [s], lambda s: any(s for _ in "x"), lambda s: s in {"ab"}, lambda s: (s, 1) < ("aa", 1)]
    return [attempt(warmed(use, "ab"), legacy(text)) for use in uses for text in ("a", "ab")]
