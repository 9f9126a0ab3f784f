"""What the launch library and the Python package cost."""

from __future__ import annotations

import resource
import sys
import tempfile
from argparse import Namespace
from pathlib import Path
from statistics import median

from harness.toolchain import BUILD, ROOT, SPRIG, installed_drivers, run

PROGRAMS = BUILD / "test/bin"
SOAK_ROUNDS = 100_000
SYNCHRONIZATION = {
    "VK_KHRONOS_VALIDATION_VALIDATE_SYNC": "true",
    "VK_KHRONOS_VALIDATION_SYNCVAL_SHADER_ACCESSES_HEURISTIC": "true",
}

# A range of no work-items is checked and then dropped, so this times all but the driver's part.
PYTHON = """
import numpy, sprig, statistics, sys, time, timeit
k = sprig.Kernel(open(sys.argv[1]).read())
y, x = (k.device.zeros(4, numpy.float32) for _ in range(2))
times = timeit.repeat(lambda: k(0, y, x, 2.0), timer=time.thread_time, number=1000, repeat=51)
print(statistics.median(times) * 1000)
"""


def driver_of(options: Namespace, scratch: str) -> dict[str, str]:
    driver = installed_drivers("vulkan", first=options.driver)[0]
    return {**driver.environment, "SPRIG_RUNTIME_CACHE": f"{scratch}/cache"}


def against_hand(scratch: Path, environment: dict[str, str], rounds: int) -> None:
    module, source = scratch / "empty.spv", b"kernel void empty(global int *p) {}"
    run(SPRIG, "--target=vulkan", "-x", "cl", "-", "-o", module, stdin=source)
    lines = run(PROGRAMS / "launch-cost", module, 5 * rounds, environment=environment).splitlines()
    times = [median(map(float, column)) for column in zip(*map(bytes.split, lines))]
    print(f"  {'microseconds a launch':<34}{'by hand':>9}{'library':>9}")
    for clock, (hand, waited, hand_queued, queued) in ("wall", times[::2]), ("CPU", times[1::2]):
        print(f"  {f'a wait for each, {clock}':<34}{hand:9.1f}{waited:9.1f}  x{waited / hand:.2f}")
        print(
            f"  {f'1,000 queued, {clock}':<34}{hand_queued:9.1f}{queued:9.1f}"
            f"  x{queued / hand_queued:.2f}, and x{queued / hand:.2f} of waiting by hand"
        )


def start_milliseconds(source: Path, environment: dict[str, str]) -> tuple[float, str]:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    _, *steps = run(PROGRAMS / "runtime-cached", source, environment=environment).decode().split()
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    seconds = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    return 1000 * seconds, ", ".join(steps) or "all from the cache"


def starts(scratch: Path, environment: dict[str, str], rounds: int) -> None:
    source = scratch / "k.cl"
    source.write_text("kernel void k(global float *p) { *p = sin(*p); }")
    caches = [{**environment, "SPRIG_RUNTIME_CACHE": f"{scratch}/{i}"} for i in range(rounds)]
    for label in ("first", "second"):
        times, steps = zip(*(start_milliseconds(source, cache) for cache in caches))
        print(f"  A {label} start takes {median(times):.0f} ms of CPU: {steps[0]}")


def costs(options: Namespace) -> None:
    """Medians for an empty kernel on Vulkan, for Python, and for a program's start."""
    with tempfile.TemporaryDirectory() as scratch:
        environment = driver_of(options, scratch)
        against_hand(Path(scratch), environment, options.rounds)
        package = {**environment, "PYTHONPATH": str(BUILD / "lib/python3/dist-packages")}
        added = run(sys.executable, "-c", PYTHON, ROOT / "examples/saxpy.cl", environment=package)
        print(f"  Python adds {float(added):.1f} microseconds to a launch with three arguments")
        starts(Path(scratch), environment, options.rounds)


def soak(options: Namespace) -> None:
    """100,000 allocations and twice as many launches, from four threads, under validation."""
    with tempfile.TemporaryDirectory() as scratch:
        arguments = ("vulkan", ROOT / "test/runtime/Inputs/kernels.cl", 4, SOAK_ROUNDS)
        environment = {**driver_of(options, scratch), **SYNCHRONIZATION}
        report = run(PROGRAMS / "runtime-soak", *arguments, environment=environment, timeout=1800)
        print(f"  {report.decode()}", end="")
