"""Run one module of CPython's test suite, on any Python from 2.7 on.

usage: driver.py MODULE LOG

Appends a JSON line to LOG as each test case starts and ends, so that the log of
a process that crashed or hung still names the case at fault.
"""

import importlib
import json
import os
import sys
import traceback
import unittest

MYPY = False
if MYPY:
    from typing import Any  # noqa: F401

MODULE, LOG = sys.argv[1:]
PROCESS = os.getpid()
LOG_FILE = os.open(LOG, os.O_WRONLY | os.O_APPEND | os.O_CREAT)


# The defaults keep the log working while a test has replaced these functions.
def record(case, outcome, detail="", write=os.write, getpid=os.getpid, dumps=json.dumps):
    # type: (str, str, Any, Any, Any, Any) -> None
    if isinstance(detail, bytes):
        detail = detail.decode("latin-1")
    if getpid() == PROCESS:
        write(LOG_FILE, (dumps({"case": case, "outcome": outcome, "detail": detail[-4000:]}) + "\n").encode())


def name_of(test):
    # type: (unittest.TestCase) -> str
    return type(test).id(test)  # Some tests keep a value of their own in self.id.


class Recorder(unittest.TestResult):
    def startTest(self, test):
        # type: (unittest.TestCase) -> None
        unittest.TestResult.startTest(self, test)
        record(name_of(test), "started")

    def addSuccess(self, test):
        # type: (unittest.TestCase) -> None
        record(name_of(test), "passed")

    def addExpectedFailure(self, test, err):
        # type: (unittest.TestCase, Any) -> None
        record(name_of(test), "passed")

    def addSkip(self, test, reason):
        # type: (unittest.TestCase, str) -> None
        record(name_of(getattr(test, "test_case", test)), "skipped", str(reason))

    def addUnexpectedSuccess(self, test):
        # type: (unittest.TestCase) -> None
        record(name_of(test), "failed", "unexpected success")

    def addError(self, test, err):
        # type: (unittest.TestCase, Any) -> None
        record(name_of(test), "failed", "".join(traceback.format_exception(*err)))

    addFailure = addError

    def addSubTest(self, test, subtest, err):
        # type: (unittest.TestCase, unittest.TestCase, Any) -> None
        if err is not None:
            self.addError(test, err)


def run_suite(suite):
    # type: (unittest.TestSuite) -> None
    suite.run(Recorder())


def main():
    # type: () -> None
    del sys.argv[1:]
    support = importlib.import_module("test.support")
    # Older modules pick their own cases in test_main and pass them to _run_suite.
    vars(support).update(use_resources={}, verbose=0, _run_suite=run_suite)
    name = "test." + MODULE
    record(name, "started")
    try:
        module = importlib.import_module(name)
        if callable(getattr(module, "test_main", None)):
            module.test_main()
        else:
            run_suite(unittest.TestLoader().loadTestsFromModule(module))
    except unittest.SkipTest as reason:
        record(name, "skipped", str(reason))
    except Exception:
        record(name, "failed", traceback.format_exc())
    else:
        record(name, "passed")


if __name__ == "__main__":
    main()
