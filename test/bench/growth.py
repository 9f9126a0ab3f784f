"""How translation's cost grows with the input."""

from __future__ import annotations

import tempfile
from argparse import Namespace
from pathlib import Path

from harness.score import Command, Result, sprig_command
from harness.toolchain import APIS, llvm_tool, run

from . import shapes
from .translation import FLOOR, fastest

SIZES = (3000, 30000)


def cell(small: Result, large: Result) -> str:
    if not small.output or not large.output:
        return f"{large.status} in {1000 * large.seconds:.0f} ms"
    time, memory = large.seconds / small.seconds, large.peak_kib / small.peak_kib
    return f"{1000 * large.seconds:6.0f} ms  x{time:<5.1f} x{memory:<4.1f}"


def tenfold(options: Namespace) -> None:
    """Each shape at 30,000: its time, then its time and memory against those at 3,000."""
    commands: dict[str, Command] = {"read floor": FLOOR}
    commands.update((api, sprig_command(api)) for api in APIS)
    print(f"  {'':<16}" + "".join(f"{name:<26}" for name in commands))
    for shape in options.shape or shapes.SHAPES:
        with tempfile.TemporaryDirectory() as scratch:
            paths = [Path(scratch, f"{size}.bc") for size in SIZES]
            for size, path in zip(SIZES, paths):
                run(llvm_tool("llvm-as"), "-o", path, stdin=shapes.module(shape, size).encode())
            cells = (
                cell(*(fastest(command, path, options.rounds) for path in paths))
                for command in commands.values()
            )
            print(f"  {shape:<16}" + "".join(f"{text:<26}" for text in cells), flush=True)
