"""Starts the JIT inside the interpreter, before the program.

Python runs this as sitecustomize, from an archive that PYTHONPATH names. start()
undoes that, maps the JIT's memory, calls its runtime, and hands over to the
real sitecustomize. It imports as little as it can, since every run pays for it.
"""

import os
import sys

PROT_NONE, PROT_DATA, PROT_CODE = 0, 3, 5
MAP_SHARED, MAP_FIXED, MAP_ANONYMOUS = 0x01, 0x10, 0x4022
MREMAP_FIXED = 3
MAP_FAILED = 2**64 - 1


class Settings:
    """What the launcher passes: a line of numbers, then "=" and PYTHONPATH if that was set."""

    def __init__(self, text: bytes) -> None:
        line, _, path = text.partition(b"\n")
        self.minor, self.starter, self.tool, self.for_perf, *numbers = map(int, line.split())
        self.archive, self.memory, self.ready = self.files = numbers[:3]
        self.parts = numbers[3:]  # positions in the JIT's region
        self.python_path = os.fsdecode(path[1:]) if path else None


def leave_no_trace(archive: str, python_path: "str | None") -> None:
    if python_path is None:
        del os.environ["PYTHONPATH"]
    else:
        os.environ["PYTHONPATH"] = python_path
    sys.path.remove(archive)
    del sys.path_importer_cache[archive]
    vars(sys.modules["zipimport"])["_zip_directory_cache"].pop(archive, None)


def calibrate() -> None:
    """The first call that the frame hook sees shows it how the interpreter's calls look."""


def attach(settings: Settings) -> "str | None":
    """Returns why the JIT cannot run, or None."""
    memory, tool = settings.memory, settings.tool
    known = set(sys.modules)
    c = __import__("_ctypes")

    def forget_imports() -> None:
        for name in set(sys.modules) - known:
            del sys.modules[name]

    forget_imports()
    word = type("word", (c._SimpleCData,), {"_type_": "P"})
    text = type("text", (c._SimpleCData,), {"_type_": "z"})

    def call(address: int, result: type, *args: int):  # type: ignore[no-untyped-def]  # noqa: ANN202
        flags = c.FUNCFLAG_CDECL | c.FUNCFLAG_PYTHONAPI
        fields = {"_flags_": flags, "_restype_": result, "_argtypes_": (word,) * len(args)}
        return type("function", (c.CFuncPtr,), fields)(address)(*args)

    process = c.dlopen(None)

    def libc(name: str, *args: int) -> int:
        result: int = call(c.dlsym(process, name), word, *args)
        if result == MAP_FAILED:
            raise OSError("the system refuses executable memory")
        return result

    install, channel, data, size = settings.parts
    base = libc("mmap", 0, size, PROT_NONE, MAP_ANONYMOUS, -1, 0)
    code = libc("mmap", 0, channel, PROT_CODE, MAP_SHARED, memory, 0)
    if settings.for_perf:  # perf reads its map only for anonymous code, and does not notice mremap
        libc("mmap", base, channel, PROT_CODE, MAP_ANONYMOUS | MAP_FIXED, -1, 0)
    libc("mremap", code, channel, channel, MREMAP_FIXED, base)
    libc("mmap", base + channel, data - channel, PROT_DATA, MAP_SHARED | MAP_FIXED, memory, channel)
    libc("mmap", base + data, size - data, PROT_DATA, MAP_ANONYMOUS | MAP_FIXED, -1, 0)

    monitoring = vars(vars(sys).get("monitoring", os))
    wrapped = [monitoring.get(name) for name in ("set_events", "set_local_events", "use_tool_id")]
    events = vars(monitoring.get("events", os))
    wanted = [events.get(name, 0) for name in ("PY_START", "PY_RESUME", "JUMP")]

    callbacks: list[object] = []

    def listen() -> None:
        monitoring["set_events"](tool, sum(wanted))

    def pause() -> None:
        monitoring["set_events"](tool, 0)

    def reinstrument(code: object) -> None:
        monitoring["set_local_events"](tool, code, wanted[0])
        monitoring["set_local_events"](tool, code, 0)

    def retire() -> None:
        for event in wanted:
            monitoring["register_callback"](tool, event, None)
        monitoring["free_tool_id"](tool)

    if any(wanted):
        monitoring["use_tool_id"](tool, "pycparse")
    builtins, disable = vars(sys.modules["builtins"]), monitoring.get("DISABLE")
    objects = (builtins, disable, (), locals, vars, dir, eval, exec, *wrapped, sys.settrace)
    passed = (*objects, listen, pause, reinstrument, retire, any, all)
    fault = call(base + install, text, c.dlsym(process, "dlsym"), id(passed), id(callbacks))
    forget_imports()
    if fault:
        return "this build of Python is unknown: it differs in " + str(fault, "ascii")
    if callbacks:
        for event, callback in zip(wanted, callbacks, strict=True):
            monitoring["register_callback"](tool, event, callback)
        listen()
    else:
        calibrate()
    return None


def start(settings: Settings) -> None:
    leave_no_trace(f"/proc/self/fd/{settings.archive}", settings.python_path)
    try:  # noqa: SIM105 (contextlib is slow to import)
        os.waitpid(settings.starter, 0)
    except ChildProcessError:
        pass  # the program inherited a disposition that reaps children
    try:
        if sys.abiflags or hasattr(sys, "getobjects"):
            problem: str | None = "this is a free-threaded or debug build of Python"
        elif sys.version_info[:2] != (3, settings.minor) or sys.version_info.releaselevel != "final":
            problem = "this build of Python is unknown"
        elif os.read(settings.ready, 1):
            problem = attach(settings)
        else:
            problem = "the compiler did not start"
    except (ImportError, OSError, ValueError) as error:
        problem = str(error)
    for fd in settings.files:
        os.close(fd)
    if problem and sys.stderr:
        sys.stderr.write(f"pycparse: running without the JIT: {problem}\n")
    del sys.modules[__name__]
    __import__(__name__)


start(Settings(globals()["__loader__"].get_data("settings")))
