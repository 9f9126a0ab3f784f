"""Translation time, memory and pointer casts on the corpus. Times are whole processes' CPU time."""

from __future__ import annotations

from argparse import Namespace
from collections.abc import Sequence
from pathlib import Path

from harness import corpus, score
from harness.score import Command, Result, measure, sprig_command
from harness.toolchain import APIS, BUILD, PLUGIN, llvm_tool

SMALL_SETS = ("darktable", "ufo", "pocl")

LLC = [llvm_tool("llc"), "-O0", "-mtriple=spirv64", "-filetype=obj", "{in}", "-o", "{out}"]
OPT = [llvm_tool("opt"), "-disable-output", "{in}"]
FLOOR = [BUILD / "test/bin/read-floor", "{in}", "{out}"]


def plugin_command(options: Sequence[str] = ()) -> Command:
    listed = ";".join(["out={out}", *options])
    return [*OPT, f"-load-pass-plugin={PLUGIN}", f"-passes=sprig<{listed}>"]


def typical(command: Command, source: Path, rounds: int) -> Result:
    """The run with the median time. One of several seconds varies too little to be repeated."""
    results = [measure(command, source)]
    if results[0].seconds < 3:
        results += [measure(command, source) for _ in range(rounds - 1)]
    return sorted(results, key=lambda result: result.seconds)[len(results) // 2]


def race(commands: dict[str, Command], modules: list[Path], options: Namespace) -> dict[str, float]:
    rows = [
        [typical(command, module, options.rounds) for command in commands.values()]
        for module in modules[:: options.every]
    ]
    return score.compare(list(commands), rows)


def translators(options: Namespace) -> dict[str, Command]:
    peers = {Path(command[0]).name: command for command in options.against}
    return {
        "sprig": sprig_command("opencl"),
        "sprig --kernels-only": sprig_command("opencl", ["--kernels-only"]),
        "read floor": FLOOR,
        "opt + plugin": plugin_command(),
        "opt alone": [*OPT, "-passes=no-op-module"],
        "llc -O0": LLC,
        **peers,
    }


def small_modules(options: Namespace) -> None:
    """darktable, ufo and pocl. Ratios are geometric means, against the first line."""
    ratios = race(translators(options), corpus.modules(SMALL_SETS), options)
    options.panels["Small modules (darktable, ufo, pocl)"] = ratios


def large_modules(options: Namespace) -> None:
    """hashcat."""
    ratios = race(translators(options), corpus.modules(["hashcat"]), options)
    options.panels["Large modules (hashcat)"] = ratios


def vulkan_target(options: Namespace) -> None:
    """The two targets, on the kernels of -O2 modules: darktable, ufo and pocl, then hashcat."""
    targets = {api: sprig_command(api, ["--kernels-only"]) for api in APIS}
    for sets in (SMALL_SETS, ["hashcat"]):
        race(targets, corpus.modules(sets, "*.O2.bc"), options)


def pointer_casts(options: Namespace) -> None:
    """Pointer casts in darktable and ufo at -O2."""
    commands = {"sprig": sprig_command("opencl"), "llc -O0": LLC}
    modules = corpus.modules(["darktable", "ufo"], "*.O2.bc")[:: options.every]
    rows = [[measure(command, path).output for command in commands.values()] for path in modules]
    common = [row for row in rows if all(row)]
    print(f"{len(common)} of {len(rows)} modules in common")
    for i, name in enumerate(commands):
        print(f"  {name:<22}{sum(score.pointer_casts(row[i]) for row in common):8}")
