"""How translation's cost grows with the input."""

from __future__ import annotations

import tempfile
from argparse import Namespace
from collections.abc import Collection
from pathlib import Path

from harness.round_trip import LLVM_SPIRV
from harness.score import Command, Result, sprig_command
from harness.toolchain import APIS, llvm_tool, run

from . import shapes
from .products import PRODUCTS, Product
from .translation import FLOOR, typical

SIZES = (3000, 30000)
PRODUCT_SIZES = (300, 3000)
READ_BACK = ["-r", "{in}", "-o", "{out}"]


def chosen(options: Namespace, names: Collection[str]) -> list[str]:
    return [name for name in names if not options.shape or name in options.shape]


def cell(small: Result, large: Result) -> str:
    if not small.output or not large.output:
        return f"{large.status} in {1000 * large.seconds:.0f} ms"
    time, memory = large.seconds / small.seconds, large.peak_kib / small.peak_kib
    size = len(large.output) / len(small.output)
    return f"{1000 * large.seconds:6.0f} ms  x{time:<5.1f} x{memory:<4.1f} x{size:<4.1f}"


def print_row(name: str, cells: Collection[str]) -> None:
    print(f"  {name:<22}" + "".join(f"{text:<32}" for text in cells), flush=True)


def tenfold(options: Namespace) -> None:
    """Each shape at 30,000: its time, then its time, memory and output against those at 3,000."""
    commands: dict[str, Command] = {"read floor": FLOOR}
    commands.update((api, sprig_command(api)) for api in APIS)
    print_row("", commands)
    for shape in chosen(options, shapes.SHAPES):
        with tempfile.TemporaryDirectory() as scratch:
            paths = [Path(scratch, f"{size}.bc") for size in SIZES]
            for size, path in zip(SIZES, paths):
                run(llvm_tool("llvm-as"), "-o", path, stdin=shapes.module(shape, size).encode())
            cells = [
                cell(*(typical(command, path, options.rounds) for path in paths))
                for command in commands.values()
            ]
            print_row(shape, cells)


def measure_product(product: Product, size: int, rounds: int) -> list[Result]:
    """For each target, and then for reading back what OpenCL was given."""
    with tempfile.TemporaryDirectory() as scratch:
        inputs = product.inputs(size)
        paths = [Path(scratch, f"{i}.ll") for i in range(len(inputs))]
        for path, text in zip(paths, inputs):
            path.write_text(text)
        flags = [*product.flags, *map(str, paths[1:])]
        results = {api: typical(sprig_command(api, flags), paths[0], rounds) for api in APIS}
        module = Path(scratch, "module.spv")
        module.write_bytes(results["opencl"].output)
        return [*results.values(), typical([LLVM_SPIRV, *READ_BACK], module, rounds)]


def products(options: Namespace) -> None:
    """Two sizes at 3,000, from text: the time, then time, memory and output against 300."""
    print_row("", [*APIS, "read back"])
    for name in chosen(options, PRODUCTS):
        results = (measure_product(PRODUCTS[name], size, options.rounds) for size in PRODUCT_SIZES)
        print_row(name, [cell(small, large) for small, large in zip(*results)])
