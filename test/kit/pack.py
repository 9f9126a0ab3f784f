"""Packs a folder whose script `check` runs the Vulkan execution tests, the accuracy checks and the
kernel benchmark on a machine that has a GPU and no toolchain."""

from __future__ import annotations

import argparse
import json
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from bench import run_time
from device.maths.__main__ import ir_for
from device.maths.functions import functions_for
from device.maths.mpfr import FORMATS
from harness.toolchain import BUILD, CPU_TIMED_RUN, ROOT, SPRIG, SPRIG_RUN, Failure
from harness.toolchain import installed_drivers, run

from .probe import device_name

MOST_MIB = 60
TESTS = ROOT / "test"
PROGRAMS = {
    "check": TESTS / "kit/check",
    "bin/sprig": SPRIG,
    "bin/sprig-run": SPRIG_RUN,
    "test/llvm-major": BUILD / "test/llvm-major",
    "test/bin/cpu-timed-run": CPU_TIMED_RUN,
    "test/llvm-tools/FileCheck": BUILD / "test/bin/file-check",
}
PACKAGES = ("harness", "kit", "bench", "device", "device/maths")
# Each library, and the Debian package that has it. sprig-run is linked with OpenCL's loader.
LIBRARIES = {
    "libOpenCL.so.1": "ocl-icd-libopencl1",
    "libmpfr.so.6": "libmpfr6",
    "libgmp.so.10": "libgmp10",
}


def put(source: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    shutil.copy(source, target)


def pack_tools(kit: Path) -> None:
    """The harness finds its programs in a kit as it does in a build."""
    for name, program in PROGRAMS.items():
        put(program, kit / name)
    scripts = [script for package in PACKAGES for script in (TESTS / package).glob("*.py")]
    for path in (*scripts, ROOT / "LICENSE", ROOT / "NOTICE"):
        put(path, kit / path.relative_to(ROOT))
    for name, package in LIBRARIES.items():
        put(Path(run("cc", f"-print-file-name={name}").decode().strip()), kit / "lib" / name)
        put(Path("/usr/share/doc", package, "copyright"), kit / "lib" / f"{package}.copyright")
    put(kit / "lib/libmpfr.so.6", kit / "lib/libmpfr.so")  # its name where it is not installed


def execution_tests(paths: list[Path]) -> list[Path]:
    """Those of the tools themselves are left out, since they go wrong on purpose."""
    files = (file for path in paths for file in (path.rglob("*") if path.is_dir() else [path]))
    return [
        file
        for file in sorted(file.resolve() for file in files)
        if file.suffix in (".ll", ".cl", ".test")
        and file.parent not in (TESTS / "harness", TESTS / "kit")
        and re.search(rb"%check-(case|run)", file.read_bytes())
    ]


def pack_tests(kit: Path, paths: list[Path]) -> None:
    tests = execution_tests(paths)
    if not tests:
        raise Failure("not packed", "no execution test is among those paths")
    print(f"Recording {len(tests)} tests", flush=True)
    (kit / "records").mkdir()
    with tempfile.TemporaryDirectory() as scratch:  # the suite may be running beside this
        parameters = ["apis=vulkan", "translate-only", f"record={kit}/records", f"output={scratch}"]
        options = [f"--param={parameter}" for parameter in parameters]
        if subprocess.run([BUILD / "bin/sprig-lit", *options, *tests]).returncode:
            raise Failure("not packed", "a test fails before it reaches a driver")


def pack_sources(kit: Path) -> None:
    """What needs a compiler, of the accuracy checks and of the benchmark."""
    (kit / "accuracy").mkdir()
    for f in FORMATS.values():
        (kit / "accuracy" / f"{f.name}.ll").write_text(ir_for(f, functions_for(f)))
    for name in run_time.PROBLEMS:
        (kit / "kernels" / name).mkdir(parents=True)
        run_time.bitcode_of(name, kit / "kernels" / name)
        run_time.twin_of(name, kit / "kernels" / name)


def pack_driver_names(kit: Path) -> None:
    names = {device_name(driver): driver.name for driver in installed_drivers("vulkan")}
    (kit / "drivers.json").write_text(json.dumps(names))


def pack(kit: Path, paths: list[Path]) -> float:
    """Returns its size in MiB."""
    if (kit / "test/kit/check.py").exists() and (kit / "bin/sprig").exists():
        shutil.rmtree(kit)
    elif kit.exists() and (not kit.is_dir() or any(kit.iterdir())):
        raise Failure("not packed", f"{kit} is neither empty nor an earlier kit")
    pack_tools(kit)
    pack_driver_names(kit)
    pack_sources(kit)
    pack_tests(kit, paths)
    return sum(path.stat().st_size for path in kit.rglob("*")) / 2**20


def main() -> None:
    parser = argparse.ArgumentParser("./dev kit", description=__doc__)
    parser.add_argument("tests", nargs="*", type=Path, default=[TESTS], help="only these tests")
    parser.add_argument("--out", type=Path, default=BUILD / "kit", help="default: %(default)s")
    options = parser.parse_args()
    try:
        size = pack(options.out.resolve(), options.tests)
    except Failure as failure:
        sys.exit(str(failure))
    print(f"{options.out} has {size:.0f} MiB. Copy it to the machine, and run its `check`.")
    if size >= MOST_MIB:
        sys.exit(f"A kit must have under {MOST_MIB} MiB. Is this a release build?")


if __name__ == "__main__":
    main()
