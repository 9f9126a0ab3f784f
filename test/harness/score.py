"""Runs translators side by side over bitcode modules: validity, time, memory and size.

A module is valid when spirv-val accepts it and every kernel is an entry point. Time (the whole
process's, on the CPU) and size are compared on the modules that every command translates, as the
geometric mean of their ratios to the first command. Fails unless that makes every module valid.
"""

from __future__ import annotations

import argparse
import os
import shlex
import struct
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import geometric_mean

from . import corpus, toolchain
from .toolchain import APIS, BUILD, SPRIG, TARGET_OPTIONS, Failure

OP_ENTRY_POINT, OP_TYPE_POINTER, OP_FUNCTION, OP_BITCAST = 15, 32, 54, 124
CPU_SECONDS = 120

Command = Sequence[object]  # {in} and {out} stand for the files


@dataclass
class Result:
    status: str
    seconds: float
    peak_kib: int
    message: str  # the first line that it printed
    output: bytes = b""


def sprig_command(api: str, flags: Sequence[str] = ()) -> Command:
    return [SPRIG, *TARGET_OPTIONS[api], *flags, "{in}", "-o", "{out}"]


def instructions(module: bytes) -> Iterator[tuple[int, bytes]]:
    """Each opcode with its operands."""
    at = 20
    while at < len(module):
        opcode, words = struct.unpack_from("<HH", module, at)
        yield opcode, module[at + 4 : at + 4 * words]
        at += 4 * max(words, 1)


def entry_points(module: bytes) -> set[str]:
    names = set()
    for opcode, operands in instructions(module):
        if opcode == OP_FUNCTION:
            break
        if opcode == OP_ENTRY_POINT:
            names.add(operands[8:].partition(b"\0")[0].decode())
    return names


def pointer_casts(module: bytes) -> int:
    pointers, casts = set(), 0
    for opcode, operands in instructions(module):
        if opcode == OP_TYPE_POINTER:
            pointers.add(operands[:4])
        casts += opcode == OP_BITCAST and operands[:4] in pointers
    return casts


def measure(command: Command, source: Path) -> Result:
    with tempfile.TemporaryDirectory() as scratch, tempfile.TemporaryFile() as log:
        out = Path(scratch, "out.spv")
        words = [str(w).replace("{in}", str(source)).replace("{out}", str(out)) for w in command]
        usage = [str(BUILD / "test/bin/usage"), str(CPU_SECONDS)]
        status, time, peak = subprocess.check_output([*usage, *words], stderr=log).split()
        code, seconds = os.waitstatus_to_exitcode(int(status)), max(float(time), 1e-4)
        log.seek(0)
        message = log.read(400).decode(errors="replace").strip().partition("\n")[0]
        result = Result("translated", seconds, int(peak), message)
        if seconds >= 0.95 * CPU_SECONDS:
            result.status = "timeout"
        elif code < 0:
            result.status = "crash"
        elif code:
            result.status = "refused"
        elif out.exists():
            result.output = out.read_bytes()
    return result


def validate(result: Result, source: Path) -> None:
    listed = source.with_suffix(".kernels")
    kernels = set(listed.read_text().split()) if listed.exists() else set()
    try:
        toolchain.validate(result.output)
        if missing := kernels - entry_points(result.output):
            raise Failure("invalid", f"no entry point for {min(missing)}")
        result.status = "valid"
    except Failure as failure:
        result.status, result.message = "invalid", failure.detail.partition("\n")[0]


def compare(names: Sequence[str], rows: Sequence[Sequence[Result]]) -> dict[str, float]:
    """Prints a line for each command, and returns its time against the first one's. A row holds
    their results for one module."""
    ratios = {}
    common = [row for row in rows if all(r.status in ("translated", "valid") for r in row)]
    print(f"{len(common)} of {len(rows)} modules in common")
    for i, name in enumerate(names):
        tally = Counter(row[i].status for row in rows).most_common()
        line = f"  {name:<22}"
        if common:
            ratios[name] = geometric_mean(row[i].seconds / row[0].seconds for row in common)
            line += f"{sum(row[i].seconds for row in common):8.2f} s  time x{ratios[name]:<7.2f}"
            line += f"peak {max(row[i].peak_kib for row in common) // 1024:4} MiB  "
            if all(len(row[n].output) > 20 for row in common for n in (0, i)):
                size = geometric_mean(len(row[i].output) / len(row[0].output) for row in common)
                line += f"size x{size:.2f}  "
        print(line + ", ".join(f"{count} {status}" for status, count in tally), flush=True)
    return ratios


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser("./dev score", description=__doc__)
    add = parser.add_argument
    add("sets", nargs="*", default=corpus.SETS, help=f"folders, or of: {' '.join(corpus.SETS)}")
    add("--api", choices=APIS, default="opencl")
    add("--sprig", type=shlex.split, default=[], metavar="FLAGS", help="more flags for Sprig")
    add("--clang", type=shlex.split, default=[], metavar="FLAGS", help="recompile with these")
    add("--against", action="append", default=[], help="a command, with {in} and {out}")
    add("--glob", default="*.bc", help="such as '*.O2.bc'")
    add("--every", type=int, default=1, metavar="N", help="take every Nth module")
    return parser.parse_args()


def main() -> bool:
    options = parse_options()
    commands = [sprig_command(options.api, options.sprig), *map(shlex.split, options.against)]
    names = [Path(str(command[0])).name for command in commands]
    rows = []
    for source in corpus.modules(options.sets, options.glob, options.clang)[:: options.every]:
        row = [measure(command, source) for command in commands]
        for name, result in zip(names, row):
            if result.status == "translated":
                validate(result, source)
            if result.status != "valid":
                print(f"{name}: {source.name}: {result.status}: {result.message}", flush=True)
        rows.append(row)
    compare(names, rows)
    return bool(rows) and all(row[0].status == "valid" for row in rows)


if __name__ == "__main__":
    sys.exit(not main())
