"""Takes each module from IR to SPIR-V, back to IR and to SPIR-V again, and validates both times.

Sprig and llc each write the first SPIR-V. It is read in each of the ways to call builtins.
"""

from __future__ import annotations

import argparse
import sys
from collections import Counter
from pathlib import Path

from . import corpus, score
from .toolchain import BUILD, SPRIG, Failure, llvm_tool, run, validate

LLVM_SPIRV = BUILD / "libexec/sprig/llvm-spirv"
ENVIRONMENTS = ("CL1.2", "CL2.0", "SPV-IR")
WAYS = ("direct", *ENVIRONMENTS)
WRITERS = {
    "sprig": score.sprig_command("opencl"),
    "llc": [llvm_tool("llc"), "-O0", "-mtriple=spirv64", "-filetype=obj", "{in}", "-o", "{out}"],
}


def read_back(module: bytes, environment: str) -> bytes:
    """The bitcode of a SPIR-V module."""
    flags = ["-r", f"--spirv-target-env={environment}"]
    return run(LLVM_SPIRV, *flags, stdin=module, verdict="not read", crash_verdict="crash")


def translate_again(module: bytes, way: str) -> None:
    source = module if way == "direct" else read_back(module, way)
    again = run(SPRIG, "-", "-o", "-", stdin=source, verdict="refused", crash_verdict="crash")
    validate(again)
    if lost := score.entry_points(module) - score.entry_points(again):
        raise Failure("invalid", f"no entry point for {min(lost)}")


def verdict_on(source: Path, writer: str, way: str) -> str:
    first = score.measure(WRITERS[writer], source)
    if first.status != "translated":
        return "not written"
    try:
        translate_again(first.output, way)
        failure = None
    except Failure as error:
        failure = error
    try:
        validate(first.output)
    except Failure:
        return f"written invalid, then {failure.verdict if failure else 'valid'}"
    if failure:
        detail = failure.detail.partition("\n")[0]
        print(f"{writer}, {way}: {source.name}: {failure.verdict}: {detail}", flush=True)
    return failure.verdict if failure else "valid"


def main() -> bool:
    parser = argparse.ArgumentParser("./dev score round-trip", description=__doc__)
    add = parser.add_argument
    add("sets", nargs="*", default=corpus.SETS, help=f"folders, or of: {' '.join(corpus.SETS)}")
    add("--writer", choices=WRITERS, action="append", help="default: both")
    add("--way", choices=WAYS, help="default: each module takes the next in turn")
    add("--glob", default="*.bc", help="such as '*.O2.bc'")
    add("--every", type=int, default=1, metavar="N", help="take every Nth module")
    options = parser.parse_args()
    sources = corpus.modules(options.sets, options.glob)[:: options.every]
    passed = bool(sources)
    for writer in options.writer or WRITERS:
        # A source's flavours stand together, so a plain rotation would pair each with one way.
        tally = Counter(
            verdict_on(source, writer, options.way or WAYS[(i + i // len(WAYS)) % len(WAYS)])
            for i, source in enumerate(sources)
        )
        print(f"{writer}: " + ", ".join(f"{n} {verdict}" for verdict, n in tally.most_common()))
        # What llc cannot write, or writes wrongly, says nothing of the reader.
        excused = [v for v in tally if writer == "llc" and "written" in v and "crash" not in v]
        passed &= set(tally) <= {"valid", *excused}
    return passed


if __name__ == "__main__":
    sys.exit(not main())
