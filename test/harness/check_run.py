"""Runs a file's kernels on the drivers, and holds what sprig-run prints to the file's CHECK lines.

usage: check_run FILE [OPTION...] -- SPRIG-RUN-ARGUMENT...
"""

from __future__ import annotations

import argparse
import sys
import tempfile
from pathlib import Path

from . import device
from .toolchain import Failure, llvm_tool, run


def check(ir: Path, options: argparse.Namespace, arguments: list[str]) -> None:
    for module, driver in device.modules_and_drivers(ir, options):
        run(
            llvm_tool("FileCheck"),
            options.file,
            "--match-full-lines",
            f"--check-prefix={options.check_prefix}",
            stdin=b"".join(device.launch(module, driver, ["--validate", *arguments])),
            verdict=f"{ir.name} is wrong on {driver.name}",
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path, help=".ll or .cl")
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
