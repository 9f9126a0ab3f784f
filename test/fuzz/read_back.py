"""Translates random programs to SPIR-V, reads them back, and runs both natively."""

from __future__ import annotations

import argparse
import sys
import tempfile
from collections import Counter
from pathlib import Path

from harness import device
from harness.native import run_natively
from harness.round_trip import read_back
from harness.toolchain import Failure, llvm_tool, run

from .__main__ import GENERATORS
from .judge import NO_ORACLE, RIGHT, Judge, Program, undecided
from .native_builtins import with_builtins


class ReadBack(Judge):
    def compare(self, programs: list[Program]) -> None:
        module = device.translate(self.link(programs), self.api)
        ir = run(llvm_tool("llvm-dis"), stdin=read_back(module.read_bytes(), "CL1.2")).decode()
        try:
            results = run_natively(with_builtins(ir), [p.kernel for p in programs], self.shape)
        except Failure as failure:  # the original ran, so this is no fault of the oracle's
            raise Failure("does not run", failure.detail) from None
        for program, result in zip(programs, results, strict=True):
            program.actual = result
            program.verdict = RIGHT if result == program.expected else "wrong"

    def judge_reading(self, programs: list[Program]) -> None:
        self.isolate(self.consult_oracle, programs)
        self.isolate(self.compare, undecided(programs))
        self.isolate(self.check_oracle, [p for p in programs if p.verdict == "wrong"])


def main() -> bool:
    runnable = [name for name, generator in GENERATORS.items() if generator.shape]
    parser = argparse.ArgumentParser("./dev fuzz read-back", description=__doc__)
    parser.add_argument("generator", nargs="?", choices=runnable, default="kernels")
    parser.add_argument("--seed", type=int, default=0, help="of the first program")
    parser.add_argument("--count", type=int, default=100)
    options = parser.parse_args()
    generator = GENERATORS[options.generator]
    assert generator.shape
    seeds = range(options.seed, options.seed + options.count)
    verdicts: Counter[str] = Counter()
    for start in range(0, len(seeds), generator.batch):
        batch = seeds[start : start + generator.batch]
        programs = [Program(seed, generator.generate(seed, generator.kinds)) for seed in batch]
        with tempfile.TemporaryDirectory() as scratch:
            ReadBack("opencl", [], generator.shape, Path(scratch)).judge_reading(programs)
        verdicts.update(program.verdict for program in programs)
        for program in programs:
            if program.verdict != RIGHT:
                print(f"seed {program.seed}: {program.verdict}: {program.detail[:300]}", flush=True)
    print(", ".join(f"{count} {verdict}" for verdict, count in verdicts.most_common()))
    return set(verdicts) <= {RIGHT, NO_ORACLE} and 2 * verdicts[RIGHT] > len(seeds)


if __name__ == "__main__":
    sys.exit(not main())
