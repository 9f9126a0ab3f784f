"""Translates random programs, runs them on a driver and compares with native execution."""

from __future__ import annotations

import argparse
import os
import shlex
import sys
import tempfile
from collections import Counter
from collections.abc import Callable, Collection, Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from harness.case import Shape
from harness.toolchain import (
    APIS,
    BUILD,
    CACHE,
    DRIVERS,
    ROOT,
    TRANSLATE_ONLY,
    installed_drivers,
    llvm_tool,
)

from . import aliases, choices, csmith, graphs, kernels, mutants, stress
from .dialects import DIALECTS
from .judge import DRIVER_FAULT, NO_ORACLE, RIGHT, UNCHECKED, VALID, Judge, Program


@dataclass(frozen=True)
class Generator:
    generate: Callable[[int, Collection[str]], str]
    kinds: list[str]
    shape: Shape | None  # none when its programs cannot be run
    batch: int


# Names a replayed kernel apart from any others in its file.
REPLAY_SEED = 1 << 64

GENERATORS = {
    "kernels": Generator(kernels.generate, kernels.KINDS, kernels.scope.SHAPE, 100),
    "graphs": Generator(graphs.generate, graphs.KINDS, graphs.SHAPE, 50),
    "csmith": Generator(csmith.generate, csmith.KINDS, csmith.SHAPE, 40),
    "aliases": Generator(aliases.generate, aliases.KINDS, Shape(one_buffer=True), 50),
    "neighbours": Generator(aliases.generate, aliases.KINDS, Shape(), 50),
    "choices": Generator(choices.generate, choices.KINDS, Shape(), 25),
    "stress": Generator(stress.generate, [], None, 25),
    "mutants": Generator(mutants.generate, [], None, 25),
}


def kinds_not_offered(api: str, sprig_flags: list[str]) -> list[str]:
    if api == "opencl":
        return []
    addresses = [] if "--physical-storage-buffers" in sprig_flags else ["device-address"]
    return ["correctly-rounded", "wide-atomic", "float-atomic", *addresses]


def parse_options() -> argparse.Namespace:
    def names(text: str) -> list[str]:
        return text.split(",") if text else []

    kinds = (f"Kinds of {name}: {' '.join(g.kinds)}." for name, g in GENERATORS.items() if g.kinds)
    parser = argparse.ArgumentParser("./dev fuzz", description=__doc__, epilog=" ".join(kinds))
    add = parser.add_argument
    add("generator", nargs="?", choices=GENERATORS, default="kernels")
    add("--api", choices=APIS, default="opencl")
    add("--driver", choices=DRIVERS, help="the subject; the API's other driver is a second opinion")
    add("--seed", type=int, default=0, help="of the first program")
    add("--count", type=int, default=100)
    add("--jobs", type=int, default=os.cpu_count())
    add("--only", type=names, default=[], metavar="KIND,...", help="default: all that the API has")
    add("--without", type=names, default=[], metavar="KIND,...")
    add("--sprig", type=shlex.split, default=[], metavar="FLAGS", help="more flags for Sprig")
    add("--dialect", choices=DIALECTS, help="give Sprig the programs as IR for this GPU")
    add("--validate", action="store_true", help="turn on Vulkan's validation layers")
    add("--no-run", action="store_true", help="only translate and validate")
    add("--self-check", action="store_true", help="test the generator: native -O0 against -O2")
    add("--print", action="store_true", help="print the first program and stop")
    add("--findings", type=Path, default=BUILD / "fuzz", metavar="FOLDER")
    add("--replay", type=Path, metavar="FILE", help="judge this program instead")
    add("--expect", metavar="SIGNATURE", help="with --replay: succeed if it fails in this way")
    options = parser.parse_args()
    if options.driver:
        options.api = DRIVERS[options.driver].api
    known = GENERATORS[options.generator].kinds
    for kind in {*options.only, *options.without} - set(known):
        parser.error(f"{options.generator} has no kind '{kind}'")
    offered = set(known) - set(kinds_not_offered(options.api, options.sprig))
    options.kinds = (set(options.only) or offered) - set(options.without)
    options.no_run |= TRANSLATE_ONLY or GENERATORS[options.generator].shape is None
    options.drivers = installed_drivers(options.api, first=options.driver)
    if not (options.no_run or options.self_check or options.print or options.drivers):
        parser.error(f"no {options.api} driver is installed")
    return options


def judge(options: argparse.Namespace, programs: list[Program]) -> list[Program]:
    shape = GENERATORS[options.generator].shape or Shape()
    run_options = ["--validate"] if options.validate else []
    with tempfile.TemporaryDirectory() as scratch:
        # No program comes twice, so the drivers' caches would only fill the disk.
        os.environ.update(POCL_CACHE_DIR=scratch, MESA_SHADER_CACHE_DISABLE="true")
        court = Judge(
            options.api,
            options.drivers,
            shape,
            Path(scratch),
            options.sprig,
            run_options,
            options.dialect,
        )
        if options.self_check:
            court.judge_generator(programs)
        elif options.no_run:
            court.judge_validity(programs)
        else:
            court.judge_execution(programs)
    return programs


def judge_seeds(options: argparse.Namespace, seeds: range) -> list[Program]:
    generate = GENERATORS[options.generator].generate
    return judge(options, [Program(seed, generate(seed, options.kinds)) for seed in seeds])


def campaign(options: argparse.Namespace) -> Iterator[Program]:
    # The validation layers go through the whole module for each kernel.
    size = 10 if options.validate else GENERATORS[options.generator].batch
    size = min(size, -(-options.count // options.jobs))
    seeds = range(options.seed, options.seed + options.count)
    batches = [seeds[start : start + size] for start in range(0, len(seeds), size)]
    with ProcessPoolExecutor(options.jobs) as pool:
        for programs in pool.map(partial(judge_seeds, options), batches):
            yield from programs


def save_finding(options: argparse.Namespace, program: Program) -> Path:
    """Writes the program as a test, and beside it the script that llvm-reduce needs."""
    folder: Path = options.findings.resolve()
    folder.mkdir(parents=True, exist_ok=True)
    test = folder / f"{options.generator}-{options.api}-{program.seed}.ll"
    script = test.with_suffix(".sh")
    flags = [f"--sprig={shlex.join(options.sprig)}"] if options.sprig else []
    replay = [sys.executable, "-m", "fuzz", options.generator, f"--api={options.api}", *flags]
    replay += [f"--driver={options.driver}"] if options.driver else []
    replay += [f"--{o}" for o in ("no-run", "self-check") if getattr(options, o.replace("-", "_"))]
    variables = [f"PYTHONPATH={ROOT}/test", f"SPRIG_BUILD={BUILD}", f"SPRIG_CACHE={CACHE}"]
    command = shlex.join(["env", *variables, *replay, f"--expect={program.signature}"])
    script.write_text(f'#!/bin/sh\nexec {command} --replay "$1"\n')
    script.chmod(0o755)
    shape = GENERATORS[options.generator].shape
    check = "%sprig %s -o %t.spv" + (" --target=vulkan" if options.api == "vulkan" else "")
    notes = [
        f"RUN: %check-case %s {shlex.join(shape.options + flags)}" if shape else f"RUN: {check}",
        f"To reduce: {shlex.join([llvm_tool('llvm-reduce'), f'--test={script}', str(test)])}",
        *f"{program.verdict}: {program.detail}".splitlines(),
    ]
    test.write_text("".join(f"; {note}\n" for note in notes) + program.ir)
    return test


def is_acceptable(options: argparse.Namespace, program: Program) -> bool:
    if not GENERATORS[options.generator].shape and program.verdict == "refused":
        return True
    excused = [UNCHECKED] if options.self_check else [DRIVER_FAULT, NO_ORACLE]
    return program.verdict in (RIGHT, VALID, *excused)


def report(options: argparse.Namespace) -> bool:
    verdicts: Counter[str] = Counter()
    signatures: Counter[str] = Counter()
    failures = 0
    for program in campaign(options):
        verdicts[program.verdict] += 1
        failures += not is_acceptable(options, program)
        if program.verdict not in (RIGHT, VALID):
            signatures[program.signature] += 1
            print(f"{save_finding(options, program)}: {program.signature}", flush=True)
    for signature, count in signatures.most_common():
        print(f"{count:6} {signature}")
    seconds = sum(os.times()[:4])
    tally = ", ".join(f"{count} {verdict}" for verdict, count in verdicts.most_common())
    print(f"{options.count} {options.generator} on {options.api}: {tally}", end="")
    print(f"; {1000 * seconds / options.count:.0f} ms of CPU time each")
    # Excuses are for the odd program. They must not hide an oracle or a driver that is broken.
    return not failures and 2 * (verdicts[RIGHT] + verdicts[VALID]) > options.count


def main() -> bool:
    options = parse_options()
    if options.print:
        print(GENERATORS[options.generator].generate(options.seed, options.kinds))
        return True
    if options.replay:
        (program,) = judge(options, [Program(REPLAY_SEED, options.replay.read_text())])
        print(f"{program.verdict}: {program.detail}")
        if options.expect:
            return bool(program.signature == options.expect)
        return is_acceptable(options, program)
    return report(options)


if __name__ == "__main__":
    sys.exit(not main())
