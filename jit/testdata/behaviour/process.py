# status: 7
"""The program finds the process that stock Python would have given it."""

import os
import sys
import warnings

print(sum([i * i for i in range(300)]))
print(sys.argv, sys.path, sys.executable, sys.prefix, sys.flags, sys.warnoptions, sys._xoptions, sys.orig_argv[1:])
print(__name__, __file__, __spec__, __package__, type(__loader__).__name__, list(globals()))
print(sys.modules["__main__"].__dict__ is globals(), sys._getframe().f_back, sys.getrecursionlimit(), warnings.filters)
print(sorted(os.environ), sys.stdin.read(), len(os.listdir("/proc/self/task")), sys.gettrace(), sys.getprofile())
try:
    print(os.waitpid(-1, os.WNOHANG))
except ChildProcessError as error:
    print(error)
os.system("ls /proc/self/fd")
sys.exit(7)
