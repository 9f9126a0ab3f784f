"""Reading SPIR-V back. Times are whole processes' CPU time."""

from __future__ import annotations

import tempfile
from argparse import Namespace
from pathlib import Path

from harness import corpus, score
from harness.round_trip import LLVM_SPIRV
from harness.score import Command, sprig_command
from harness.toolchain import CACHE, SPRIG, run

from . import shapes
from .growth import READ_BACK, SIZES, cell, chosen
from .translation import SMALL_SETS, typical


def race_on(sources: list[Path], options: Namespace) -> None:
    readers: dict[str, Command] = {"sprig -r": [LLVM_SPIRV, *READ_BACK]}
    readers.update((path.name, [path, *READ_BACK]) for path in CACHE.glob("pocl/bin/llvm-spirv*"))
    readers.update((Path(command[0]).name, command) for command in options.against)
    reads, inputs = [], []
    with tempfile.TemporaryDirectory() as scratch:
        module = Path(scratch, "module.spv")
        for source in sources[:: options.every]:
            run(SPRIG, source, "-o", module)
            reads.append([typical(reader, module, options.rounds) for reader in readers.values()])
            translator = sprig_command("opencl")
            inputs.append([typical(translator, path, options.rounds) for path in (source, module)])
    score.compare(list(readers), reads)
    score.compare(["from bitcode", "from SPIR-V"], inputs)


def against_peers(options: Namespace) -> None:
    """llvm-spirv -r, and translating from SPIR-V: darktable, ufo and pocl, then hashcat."""
    for sets in (SMALL_SETS, ["hashcat"]):
        race_on(corpus.modules(sets), options)


def tenfold(options: Namespace) -> None:
    """Reading each shape back at 30,000: its time, then time, memory and output against 3,000."""
    for shape in chosen(options, shapes.SHAPES):
        with tempfile.TemporaryDirectory() as scratch:
            paths = [Path(scratch, f"{size}.spv") for size in SIZES]
            for size, path in zip(SIZES, paths):
                run(SPRIG, "-", "-o", path, stdin=shapes.module(shape, size).encode())
            results = (typical([LLVM_SPIRV, *READ_BACK], path, options.rounds) for path in paths)
            print(f"  {shape:<16}{cell(*results)}", flush=True)
