"""Runs piglit's OpenCL execution tests, with their own expected values, through Sprig.

Each program goes through clang and Sprig: on OpenCL to piglit's own tester, and on Vulkan to
sprig-run. One that fails is a driver fault if the API's other driver passes the same module, and
does not count if it fails from source on OpenCL too.
"""

from __future__ import annotations

import argparse
import os
import re
import shlex
import sys
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import NamedTuple

from .corpus import unpack
from .program_test import ProgramTest
from .toolchain import BUILD, DRIVERS, SPRIG, Driver, Failure, installed_drivers, llvm_tool, run

FOLDERS = ("tests/cl/program/execute", "generated_tests/cl")
# These give vstorea_halfn a plain array of shorts, though it needs a vector's alignment (OpenCL C
# 6.15.7). They crash PoCL when the array happens to lack it.
MISALIGNED = ("vstorea_half-float-private.cl", "vstorea_half-double-private.cl")


class Tools(NamedTuple):
    clang: list[str]
    sprig: list[str]  # only the flags


def outcome(piglit: Path, test: Path, driver: Driver, pipeline: str | None) -> str:
    """Without a pipeline, the driver compiles the source itself."""
    with tempfile.TemporaryDirectory() as scratch:
        environment = {"LD_LIBRARY_PATH": str(piglit / "lib"), "POCL_CACHE_DIR": scratch}
        if pipeline:
            environment.update(LD_PRELOAD=f"{BUILD}/test/lib/libvia-spirv.so", VIA_SPIRV=pipeline)
            environment.update(SOURCE=f"{scratch}/k.cl", SPV=f"{scratch}/k.spv")
        try:
            tester = piglit / "bin/cl-program-tester"
            output = run(tester, test, environment=environment | driver.environment, timeout=300)
        except Failure:
            return "fail"
    return next((r for r in ("pass", "skip") if f'"result": "{r}"'.encode() in output), "fail")


def judge_on_opencl(piglit: Path, drivers: list[Driver], tools: Tools, test: Path) -> str:
    pipeline = f'{shlex.join(tools.clang)} $OPTIONS -emit-llvm -c "$SOURCE" -o "$SOURCE.bc"'
    pipeline += f' && {shlex.join([str(SPRIG), *tools.sprig])} "$SOURCE.bc" -o "$SPV"'
    subject, *others = drivers
    verdict = outcome(piglit, test, subject, pipeline)
    if verdict == "fail":
        if any(outcome(piglit, test, other, pipeline) == "pass" for other in others):
            verdict = "driver fault"
        elif test.name in MISALIGNED:
            verdict = "undefined behaviour"
        elif outcome(piglit, test, subject, None) != "pass":
            verdict = "fails from source too"
        print(f"{verdict}: {test.relative_to(piglit)}", flush=True)
    return verdict


def fault_on(driver: Driver, program: ProgramTest, reference: Driver) -> Failure | None:
    """Some expected values are wrong, such as a NaN for 4 / 0, which piglit's lax comparison lets
    pass. Ours is strict, so it leaves out the values that OpenCL does not give either."""
    try:
        wrong = program.differences(driver)
        excused = program.differences(reference) if wrong else {}
    except Failure as failure:
        return failure
    return next((Failure(place, wrong[place]) for place in wrong if place not in excused), None)


def judge_on_vulkan(piglit: Path, drivers: list[Driver], tools: Tools, test: Path) -> str:
    subject, *others = drivers
    reference = installed_drivers("opencl", first="intel")[0]
    with tempfile.TemporaryDirectory() as scratch:
        program = ProgramTest(test, Path(scratch))
        if "device_regex" in program.config.settings:
            return "skip"
        try:
            program.translate(tools.clang, tools.sprig)
            fault = fault_on(subject, program, reference)
        except Failure as failure:
            fault, others = failure, []
        if not fault:
            return "pass"
        if any(not fault_on(other, program, reference) for other in others):
            verdict = "driver fault"
        elif outcome(piglit, test, reference, None) != "pass":
            verdict = "fails from source too"
        else:
            verdict = "fail"
    print(f"{verdict}: {test.relative_to(piglit)}: {str(fault).splitlines()[0]}", flush=True)
    return verdict


def main() -> bool:
    parser = argparse.ArgumentParser("./dev piglit", description=__doc__)
    add = parser.add_argument
    add("-O", dest="level", choices=list("0123"), default="2")
    add("--triple", default="spirv64")
    add("--driver", choices=DRIVERS, default="pocl", help="it chooses the API; pocl is slow")
    add("--sprig", type=shlex.split, default=[], metavar="FLAGS", help="more flags for Sprig")
    add("--match", default="", help="only paths in which this regular expression occurs")
    add("--every", type=int, default=1, metavar="N", help="take every Nth test")
    add("--jobs", type=int, default=os.cpu_count())
    options = parser.parse_args()
    api = DRIVERS[options.driver].api
    drivers = installed_drivers(api, first=options.driver)
    if not drivers or not installed_drivers("opencl"):
        parser.error("a driver is not installed")

    clang = [llvm_tool("clang"), f"--target={options.triple}", f"-O{options.level}"]
    clang += ["-cl-std=CL1.2", "-w"]
    clang.append("-Wno-incompatible-pointer-types")  # older clangs only warned of it
    judge = judge_on_opencl if api == "opencl" else judge_on_vulkan
    piglit = next(unpack("piglit").glob("usr/lib/*/piglit"))
    files = (path for folder in FOLDERS for path in sorted((piglit / folder).rglob("*")))
    tests = [t for t in files if t.suffix in (".cl", ".program_test")]
    tests = [test for test in tests if re.search(options.match, str(test))][:: options.every]
    tools = Tools(clang, options.sprig)
    with ThreadPoolExecutor(options.jobs) as pool:
        tally = Counter(pool.map(partial(judge, piglit, drivers, tools), tests))
    print(", ".join(f"{count} {verdict}" for verdict, count in tally.most_common()))
    return tally["pass"] > 0 and not tally["fail"]


if __name__ == "__main__":
    sys.exit(not main())
