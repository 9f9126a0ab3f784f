"""Counts what an AMD GPU (RDNA 2) would run, without the GPU.

Each kernel is compiled twice from one source: by Sprig and then Mesa's Vulkan driver, and by AMD's
native route, which is clang's AMDGPU back end with ROCm's device libraries. Both keep OpenCL's
precision, and clang unrolls in neither. The counts are static: they find waste, and prove no gain.
"""

from __future__ import annotations

import hashlib
import os
import platform
import random
import re
import tempfile
from argparse import Namespace
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache, partial
from pathlib import Path
from statistics import geometric_mean
from typing import NamedTuple

from harness import corpus
from harness.toolchain import BUILD, CACHE, SPRIG, Failure, llvm_tool, run

SETS = ("maths", "ufo", "darktable")
DEFAULT_FLAGS = ["--device=rdna2"]
WORST_SHOWN = 5

# Told a family, the driver compiles for it with no device.
RADV = {
    "VK_ICD_FILENAMES": f"/usr/share/vulkan/icd.d/radeon_icd.{platform.machine()}.json",
    "RADV_FORCE_FAMILY": "navi21",
    "MESA_SHADER_CACHE_DISABLE": "true",
}
CLANG = [llvm_tool("clang"), "-O2", "-w", "-cl-std=CL1.2", "-fno-unroll-loops"]
FOR_SPRIG = ["--target=spirv64", "-emit-llvm", "-c"]
FOR_AMD = ["--target=amdgcn-amd-amdhsa", "-mcpu=gfx1030", "-mwavefrontsize64", "-S"]
FOR_AMD += ["-mcode-object-version=4", "-mllvm", "-amdgpu-function-calls=false"]
FUNCTION = r"^(\w+): +; @\1\n(.*?)^\.Lfunc_end.*?; NumVgprs: (\d+).*?; ScratchSize: (\d+)"


class Cost(NamedTuple):
    instructions: int
    registers: int
    scratch: int


class Kernel(NamedTuple):
    source: Path
    name: str
    bitcode: Path


class Score(NamedTuple):
    label: str
    ours: Cost
    native: Cost

    @property
    def ratio(self) -> float:
        return self.ours.instructions / self.native.instructions


@cache
def compiler_version() -> bytes:
    return run(llvm_tool("clang"), "--version")


def compiled(source: Path, flags: Sequence[str]) -> Path:
    """clang's output, which is kept for as long as the source and what it includes are the same."""
    command = [*CLANG, f"-I{source.parent}", *flags]
    text = run(*command, "-E", "-P", source, verdict="not compiled")
    key = hashlib.sha256(compiler_version() + repr([CLANG, flags]).encode() + text).hexdigest()
    output = CACHE / "gpu" / key
    if not output.exists():
        output.parent.mkdir(exist_ok=True)
        with tempfile.TemporaryDirectory(dir=output.parent) as scratch:
            run(*command, source, "-o", f"{scratch}/out", verdict="not compiled", timeout=1200)
            Path(scratch, "out").rename(output)
    return output


def kernels_of(flags: list[str], source: Path) -> list[Kernel]:
    """None of a source that clang rejects, such as one that its program completes."""
    try:
        bitcode = compiled(source, [*FOR_SPRIG, *flags])
    except Failure:
        return []
    return [Kernel(source, name, bitcode) for name in corpus.kernel_names(bitcode)]


def library_flags() -> list[str]:
    """clang no longer links the constant that says whether these libraries flush subnormals.
    Without it they would read it at run time, and keep the code for both answers."""
    folder = next(corpus.unpack("rocm-device-libs").rglob("ocml.bc")).parent
    link = ["-Xclang", "-mlink-builtin-bitcode", "-Xclang", f"{folder}/oclc_daz_opt_off.bc"]
    return [f"--rocm-device-lib-path={folder}", *link]


def native_costs(flags: list[str], source: Path) -> dict[str, Cost]:
    assembly = compiled(source, [*FOR_AMD, *flags]).read_text()
    if re.search(r"__oclc_\w+@", assembly):
        raise Failure("not scored", f"{source}: the native code reads a library's option")
    costs = {}
    for name, body, registers, scratch in re.findall(FUNCTION, assembly, re.M | re.DOTALL):
        allocated = max(8, -(-int(registers) // 8) * 8)  # as Mesa counts them
        costs[name] = Cost(len(re.findall(r"^\t[a-z]", body, re.M)), allocated, int(scratch))
    return costs


def vulkan_cost(flags: list[str], kernel: Kernel) -> Cost | Failure:
    with tempfile.NamedTemporaryFile(suffix=".spv") as module:
        translate = [SPRIG, "--target=vulkan", *flags, f"--kernel={kernel.name}", kernel.bitcode]
        try:
            run(*translate, "-o", module.name, verdict="refused", crash_verdict="crash")
            statistics = run(BUILD / "test/bin/gpu-stats", module.name, environment=RADV)
        except Failure as failure:
            return failure
    figures = dict(line.split("=") for line in statistics.decode().splitlines())
    return Cost(*(int(figures[name]) for name in ("Instructions", "VGPRs", "Scratch size")))


def sources_of(name: str) -> list[Path]:
    if name == "maths":
        return [Path(__file__).with_name("maths.cl")]
    path = corpus.unpack(corpus.SETS[name].package) if name in SETS else Path(name)
    return [source.path for source in corpus.every_cl(path)] if path.is_dir() else [path]


def score_set(name: str, options: Namespace) -> tuple[list[Score], list[str]]:
    """The scores, worst first, and what went wrong with the other kernels."""
    native_flags = [*library_flags(), *options.clang]
    flags = DEFAULT_FLAGS if options.sprig is None else options.sprig
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        found = pool.map(partial(kernels_of, options.clang), sources_of(name))
        kernels = [k for each in found for k in each if k.name in (options.kernel or [k.name])]
        # Not every Nth, since floats and doubles alternate in maths.cl.
        kernels = random.Random(1).sample(kernels, -(-len(kernels) // options.every))
        sources = list({kernel.source for kernel in kernels})
        native = dict(zip(sources, pool.map(partial(native_costs, native_flags), sources)))
        costs = list(pool.map(partial(vulkan_cost, flags), kernels))
    scores, failures = [], []
    for kernel, cost in zip(kernels, costs):
        label = f"{kernel.source.stem}:{kernel.name}"
        if isinstance(cost, Failure):
            failures.append(f"{label}: {cost}")
        else:
            scores.append(Score(label, cost, native[kernel.source][kernel.name]))
    return sorted(scores, key=lambda score: -score.ratio), failures


def report(name: str, scores: list[Score], shown: int | None) -> None:
    instructions = geometric_mean(score.ratio for score in scores)
    registers = geometric_mean(score.ours.registers / score.native.registers for score in scores)
    far, farther = (sum(score.ratio > limit for score in scores) for limit in (1.5, 2))
    print(
        f"  {name}: {len(scores)} kernels, x{instructions:.2f} instructions,",
        f"x{registers:.2f} registers, {far} ({far / len(scores):.1%}) above x1.5,",
        f"{farther} above x2",
    )
    for score in scores[:shown]:
        cells = zip(score.ours, score.native, Cost._fields)
        counts = ", ".join(f"{ours} / {native} {what}" for ours, native, what in cells)
        print(f"    x{score.ratio:<6.2f}{score.label}: {counts}", flush=True)


def against_native(options: Namespace) -> None:
    """Code for RDNA 2, against AMD's own compiler. Ratios are geometric means."""
    failures, scored = [], 0
    for name in options.set or SETS:
        scores, failed = score_set(name, options)
        failures += failed
        scored += len(scores)
        if scores:
            report(name, scores, None if options.verbose else WORST_SHOWN)
        else:
            print(f"  {name}: no kernels")
    if failures or not scored:
        raise Failure("not scored", "\n".join(failures) or "no kernel was found that compiles")
