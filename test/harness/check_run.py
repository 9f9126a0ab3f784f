"""Runs a file's kernels on the drivers, and holds what sprig-run prints to the file's CHECK lines.

usage: check_run FILE [OPTION...] -- SPRIG-RUN-ARGUMENT...
"""

from __future__ import annotations

import argparse
import sys
import tempfile
from pathlib import Path

from . import device, record
from .toolchain import Driver, Failure, llvm_tool, run


def verify(module: Path, driver: Driver, arguments: list[str], file: str, prefix: str) -> None:
    run(
        llvm_tool("FileCheck"),
        file,
        "--match-full-lines",
        f"--check-prefix={prefix}",
        stdin=b"".join(device.launch(module, driver, arguments)),
        verdict=f"{module.name} is wrong on {driver.name}",
    )


def check(ir: Path, options: argparse.Namespace, arguments: list[str]) -> None:
    expectation = [str(options.checks or options.file), options.check_prefix]
    for module, driver in device.modules_and_drivers(ir, options):
        verify(module, driver, arguments, *expectation)
    record.save(ir, options, arguments, expectation)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path, help=".ll or .cl")
    parser.add_argument("--checks", type=Path, help="has the CHECK lines; default: the file")
    parser.add_argument("--check-prefix", default="CHECK")
    device.add_test_options(parser)
    divider = sys.argv.index("--") if "--" in sys.argv else len(sys.argv)
    options = parser.parse_args(sys.argv[1:divider])
    with tempfile.TemporaryDirectory() as scratch:
        try:
            for ir in device.ir_variants(options.file, options, Path(scratch)):
                check(ir, options, sys.argv[divider + 1 :])
        except Failure as failure:
            sys.exit(str(failure))


if __name__ == "__main__":
    main()
