"""Runs Sprig's execution tests, accuracy checks and kernel benchmark on a Vulkan device, and prints
one table. Any other option, such as --device=FILE, is passed to Sprig. Exits with 1 if anything is
wrong, or if nothing ran."""

from __future__ import annotations

import argparse
import json
import os
import re
import shutil
import sys
import tempfile
from argparse import Namespace
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from bench import run_time
from device.maths.__main__ import judge, run_all
from device.maths.functions import functions_for
from device.maths.inputs import inputs_for
from device.maths.mpfr import FORMATS
from harness import check_case, check_run, device, record
from harness.case import Shape
from harness.toolchain import BUILD, CPU_TIMED_RUN, SPRIG_RUN, Driver, Failure
from kit.probe import device_name, lack_behind

RIGHT, SKIPPED, FAILED = "right", "skipped", "FAILED"
GPU_COPIES = 256  # or submitting a launch would take longer than running it
# With these a test vouches for a device, so it holds on no other.
CLAIMS = ("--device=", "--no-quirk=", "--fused-fma", "--ieee-divide-sqrt")


class Row(NamedTuple):
    name: str
    result: str
    detail: str = ""


# Is given a scratch folder, and returns the detail of a right result.
Check = Callable[[Path], str]


class Skip(Exception):
    pass


def attempt(name: str, check: Check) -> Row:
    try:
        with tempfile.TemporaryDirectory() as scratch:
            return Row(name, RIGHT, check(Path(scratch)))
    except Skip as reason:
        return Row(name, SKIPPED, str(reason))
    except Failure as failure:
        if lack := lack_behind(failure):
            return Row(name, SKIPPED, lack)
        print(f"{name}: {failure}", file=sys.stderr)
        return Row(name, FAILED, failure.verdict)


def translate(source: Path, scratch: Path, flags: list[str]) -> Path:
    return device.translate(Path(shutil.copy(source, scratch)), "vulkan", flags)


def replay(folder: Path, options: Namespace, scratch: Path) -> str:
    folder = shutil.copytree(folder, scratch / "record")
    test, driver = record.load(folder), options.driver
    if driver.name in test.not_for:
        raise Skip(f"not for {driver.name}")
    if not options.is_known and (claims := [f for f in test.flags if f.startswith(CLAIMS)]):
        raise Skip(f"only for a device that suits {claims[0]}")
    module = translate(folder / test.ir, scratch, [*options.flags, *test.flags])
    if test.check:
        check_run.verify(module, driver, test.arguments, *test.check)
    else:
        shapes = argparse.ArgumentParser()
        Shape.add_options(shapes)
        shape = Shape.from_options(shapes.parse_args(test.arguments))
        check_case.verify(module, driver, shape, bytes.fromhex(test.expected))
    return ""


def tests(options: Namespace) -> Iterator[Row]:
    """A row for each that is not right, and one for the others."""
    records = ((record.load(folder), folder) for folder in (BUILD / "records").iterdir())
    named = sorted((f"{test.test} ({test.ir})", folder) for test, folder in records)
    chosen = [(name, folder) for name, folder in named if re.search(options.match, name)]
    checks = (partial(replay, folder, options) for _, folder in chosen)
    with ThreadPoolExecutor(options.jobs) as pool:
        rows = list(pool.map(attempt, (name for name, _ in chosen), checks))
    if right := sum(row.result == RIGHT for row in rows):
        yield Row("execution tests", RIGHT, f"{right} of {len(rows)} runs")
    yield from (row for row in rows if row.result != RIGHT)


def measure_errors(name: str, options: Namespace, scratch: Path) -> str:
    f = FORMATS[name]
    functions, inputs = functions_for(f), inputs_for(f, options.count, seed=1)
    ir = (BUILD / "accuracy" / f"{name}.ll").read_text()
    results = run_all(f, functions, inputs, ir, options.flags, options.driver)
    doubles_flush = options.doubles_flush or options.driver.name == "recent-lavapipe"
    wrong = [
        function.name
        for function, result in zip(functions, results)
        if not judge(function, f, inputs, result, doubles_flush)[1]
    ]
    if wrong:
        raise Failure(f"wrong: {', '.join(dict.fromkeys(wrong))}", "outside OpenCL's limits")
    return f"{len(functions)} functions within OpenCL's limits on {len(inputs)} inputs"


def time_kernel(name: str, options: Namespace, scratch: Path) -> str:
    folder = BUILD / "kernels" / name
    ours = translate(folder / "sprig.bc", scratch, options.flags)
    twin = Path(shutil.copy(folder / "glsl.spv", scratch))
    runner, copies = (CPU_TIMED_RUN, 1) if options.is_software else (SPRIG_RUN, GPU_COPIES)
    driver = replace(options.driver, runner=runner)
    problem = run_time.PROBLEMS[name]().copied(options.copies or copies)
    time, twins_time = run_time.median_times(problem, [ours, twin], driver, options.rounds)
    return f"{time:.3f} ms, x{time / twins_time:.2f} of GLSL's"


def each_of(
    label: str, names: list[str], check: Callable[[str, Namespace, Path], str], options: Namespace
) -> Iterator[Row]:
    for name in names:
        if re.search(options.match, f"{label} {name}"):
            yield attempt(f"{label} {name}", partial(check, name, options))


PARTS: dict[str, Callable[[Namespace], Iterator[Row]]] = {
    "tests": tests,
    "accuracy": partial(each_of, "maths on", list(FORMATS), measure_errors),
    "kernels": partial(each_of, "kernel", list(run_time.PROBLEMS), time_kernel),
}


def parse_options() -> Namespace:
    parser = argparse.ArgumentParser("check", description=__doc__, allow_abbrev=False)
    add = parser.add_argument
    add("--only", choices=PARTS, action="append", help="only this part")
    add("--match", default="", help="a regular expression for the checks' names")
    add("--gpu", metavar="TEXT", help="takes a device whose name contains the text")
    add("--validate", action="store_true", help="with the validation layers, if they are installed")
    add("--jobs", type=int, default=min(4, os.cpu_count() or 1), help="tests at a time")
    add("--count", type=int, default=1000, help="random inputs for each maths function")
    add("--doubles-flush", action="store_true", help="the device has no subnormal doubles")
    add("--rounds", type=int, default=5, help="each time is the median of this many")
    add("--copies", type=int, help=f"of a kernel's work in a launch ({GPU_COPIES} on a GPU)")
    options, flags = parser.parse_known_args()
    if min(options.jobs, options.rounds, 1 if options.copies is None else options.copies) < 1:
        parser.error("--jobs, --rounds and --copies must be at least 1")
    options.flags = flags
    return options


def find_driver(options: Namespace) -> str:
    """Returns its device's name. Some tests leave out a driver that the project knows."""
    choice = [f"--device={options.gpu}"] if options.gpu else []
    validation = ["--validate"] if options.validate else []
    driver = Driver("this device", "vulkan", None, options=(*choice, *validation))
    name = device_name(driver, options.flags)
    known = json.loads((BUILD / "drivers.json").read_text())
    options.is_known = name in known
    options.is_software = name.startswith("llvmpipe")
    options.driver = replace(driver, name=known.get(name, name))
    return name


def print_table(rows: list[Row]) -> None:
    table = [Row("Check", "Result", "Detail"), *rows]
    widths = [max(map(len, column)) for column in zip(*table)]
    table.insert(1, Row(*("-" * width for width in widths)))
    for row in table:
        print("|", " | ".join(cell.ljust(width) for cell, width in zip(row, widths)), "|")


def main() -> bool:
    options = parse_options()
    print(f"{find_driver(options)}, with {' '.join(options.flags) or 'no flags'}\n", flush=True)
    rows: list[Row] = []
    for part in options.only or PARTS:
        print(f"Running the part '{part}'", file=sys.stderr)
        rows += PARTS[part](options)
    print_table(rows)
    counts = Counter(row.result for row in rows)
    verdict = FAILED if counts[FAILED] else "Passed" if counts[RIGHT] else "Nothing ran"
    print(f"\n{verdict}: {counts[FAILED]} failed, {counts[SKIPPED]} skipped")
    return verdict == "Passed"


if __name__ == "__main__":
    try:
        sys.exit(0 if main() else 1)
    except Failure as failure:
        sys.exit(str(failure))
