"""Run one benchmark of a pyperformance checkout in this process.

usage: drive.py CHECKOUT NAME [SCALE]

Each benchmark is repeated a fixed number of times, which takes CPython 3.13 about a
second; SCALE multiplies that number. What a benchmark returns is printed as a checksum.
"""

from __future__ import annotations

import argparse
import os
import runpy
import sys
import time
import types
import warnings
import zlib
from collections.abc import Callable


def read_repeats(scale: float) -> dict[str, dict[str, int]]:
    """Map each benchmark to its parts' numbers of repeats."""
    repeats: dict[str, dict[str, int]] = {}
    with open(os.path.join(os.path.dirname(__file__), "repeats.txt")) as file:
        for name, part, count in (line.split() for line in file if not line.startswith("#")):
            repeats.setdefault(name, {})[part] = max(1, round(int(count) * scale))
    return repeats


class Runner:
    """Stands in for pyperf.Runner, without its calibration and worker processes."""

    def __init__(self, repeats: dict[str, int]) -> None:
        self.repeats = repeats
        self.metadata: dict[str, object] = {}
        self.argparser = argparse.ArgumentParser()

    def parse_args(self) -> argparse.Namespace:
        return self.argparser.parse_args([])

    def bench_func(self, name: str, function: Callable[..., object], *args: object) -> None:
        if name in self.repeats:
            for _ in range(self.repeats[name]):
                result = function(*args)
            print(name, zlib.crc32(repr(result).encode()))

    def bench_time_func(self, name: str, function: Callable[..., float], *args: object) -> None:
        function(self.repeats[name], *args)
        print(name)


def main() -> None:
    repeats = read_repeats(float(sys.argv[3]) if len(sys.argv) == 4 else 1.0)
    if len(sys.argv) not in (3, 4) or sys.argv[2] not in repeats:
        sys.exit(f"{__doc__}\nNAME is one of: {' '.join(repeats)}")
    checkout, name = sys.argv[1:3]
    runner = Runner(repeats[name])

    pyperf = sys.modules["pyperf"] = types.ModuleType("pyperf")
    vars(pyperf).update(Runner=lambda **options: runner, perf_counter=time.perf_counter)
    warnings.simplefilter("ignore", DeprecationWarning)
    folder = sys.path[0] = os.path.join(checkout, "pyperformance", "data-files", "benchmarks", "bm_" + name)
    runpy.run_path(os.path.join(folder, "run_benchmark.py"), run_name="__main__")


if __name__ == "__main__":
    main()
