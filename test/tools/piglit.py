"""Runs piglit's OpenCL execution tests, with their own expected values, through Sprig.

Each program goes through clang and Sprig to clCreateProgramWithIL. One that fails is a driver fault
if the other runtime passes the same module, and does not count if it fails from source too.
"""

from __future__ import annotations

import argparse
import os
import shlex
import sys
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from .corpus import unpack
from .toolchain import BUILD, SPRIG, Driver, Failure, installed_drivers, run

FOLDERS = ("tests/cl/program/execute", "generated_tests/cl")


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


def judge(piglit: Path, drivers: list[Driver], pipeline: str, test: Path) -> str:
    subject, *others = drivers
    verdict = outcome(piglit, test, subject, pipeline)
    if verdict == "fail":
        if any(outcome(piglit, test, other, pipeline) == "pass" for other in others):
            verdict = "driver fault"
        elif outcome(piglit, test, subject, None) != "pass":
            verdict = "fails from source too"
        print(f"{verdict}: {test.relative_to(piglit)}", flush=True)
    return verdict


def main() -> bool:
    parser = argparse.ArgumentParser("./dev piglit", description=__doc__)
    add = parser.add_argument
    add("-O", dest="level", choices=list("0123"), default="2")
    add("--triple", default="spirv64")
    add("--driver", choices=["pocl", "intel"], default="pocl", help="intel is much the quicker")
    add("--match", default="", help="only paths that contain this")
    add("--every", type=int, default=1, metavar="N", help="take every Nth test")
    add("--jobs", type=int, default=os.cpu_count())
    options = parser.parse_args()
    drivers = installed_drivers("opencl", first=options.driver)
    if not drivers:
        parser.error("no OpenCL driver is installed")

    clang = ["clang-22", f"--target={options.triple}", f"-O{options.level}", "-cl-std=CL1.2", "-w"]
    pipeline = f'{shlex.join(clang)} $OPTIONS -emit-llvm -c "$SOURCE" -o "$SOURCE.bc"'
    pipeline += f' && {shlex.quote(str(SPRIG))} "$SOURCE.bc" -o "$SPV"'
    piglit = next(unpack("piglit").glob("usr/lib/*/piglit"))
    files = (path for folder in FOLDERS for path in sorted((piglit / folder).rglob("*")))
    tests = [t for t in files if t.suffix in (".cl", ".program_test") and options.match in str(t)]
    tests = tests[:: options.every]
    with ThreadPoolExecutor(options.jobs) as pool:
        tally = Counter(pool.map(partial(judge, piglit, drivers, pipeline), tests))
    print(", ".join(f"{count} {verdict}" for verdict, count in tally.most_common()))
    return tally["pass"] > 0 and not tally["fail"]


if __name__ == "__main__":
    sys.exit(not main())
