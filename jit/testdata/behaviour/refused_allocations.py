"""An exception that cannot get its frame object becomes a MemoryError."""

from _support import WARM, skip_unless

try:
    import _testcapi
except ImportError:
    skip_unless(False)


def replaced():
    try:
        _testcapi.set_nomemory(0, 0)
        "ab&".replace("&", "&amp;")
    except MemoryError:
        _testcapi.remove_mem_hooks()
        return "ran out"
    return "done"


print({replaced() for _ in range(WARM)})
