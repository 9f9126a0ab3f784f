"""Times each OpenCL C kernel in kernels/: on Vulkan against the GLSL beside it, and on OpenCL
against what other translators make of it.

The data are small whole numbers, so every sum is exact in any order and results must be equal,
but for those of the kernels that call maths functions.
"""

from __future__ import annotations

import math
import random
import struct
import tempfile
from argparse import Namespace
from array import array
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import accumulate
from operator import mul
from pathlib import Path
from statistics import NormalDist, median

from harness import device
from harness.score import Command, measure
from harness.toolchain import CPU_TIMED_RUN, Driver, Failure, installed_drivers, llvm_tool, run

from .translation import LLC

KERNELS = Path(__file__).with_name("kernels")
REPEAT = 10


@dataclass
class Problem:
    """The kernel's first argument receives the result, and starts as zeros."""

    work_items: list[int]
    inputs: list[bytes]
    values: list[str]
    expected: bytes
    tolerance: float = 0  # absolute, for a result of floats
    is_count: bool = False  # the kernel adds to its result

    def copied(self, copies: int) -> Problem:
        """The same work, that many times along Z, which no kernel reads."""
        counted = (copies * count for count in array("I", self.expected))
        expected = words(counted) if self.is_count else self.expected
        return replace(self, work_items=[*self.work_items, 1][:2] + [copies], expected=expected)

    def accepts(self, result: bytes) -> bool:
        if not self.tolerance:
            return result == self.expected
        pairs = zip(array("f", result), array("f", self.expected), strict=True)
        return all(abs(got - wanted) <= self.tolerance for got, wanted in pairs)


def floats(values: Iterable[float]) -> bytes:
    # Given bytes, an array would take them for its contents.
    return array("f", iter(values)).tobytes()


def words(values: Iterable[int]) -> bytes:
    return array("I", values).tobytes()


def digits(count: int, seed: int) -> Sequence[int]:
    """From 0 to 15."""
    return random.Random(seed).randbytes(count).translate(bytes(range(16)) * 16)


def saxpy() -> Problem:
    n = 1 << 21
    x, y = digits(n, 1), digits(n, 2)
    expected = floats(3 * a + b for a, b in zip(x, y))
    inputs = [floats(x), floats(y)]
    return Problem([n], inputs, ["f32:3", f"u32:{n}"], expected)


def gemm() -> Problem:
    n = 256
    a, b = digits(n * n, 1), digits(n * n, 2)
    rows, columns = [a[i * n : i * n + n] for i in range(n)], [b[i::n] for i in range(n)]
    expected = floats(sum(map(mul, row, column)) for row in rows for column in columns)
    return Problem([n, n], [floats(a), floats(b)], [f"u32:{n}"], expected)


def reduction() -> Problem:
    n, group = 1 << 19, 128
    x = digits(n, 1)
    expected = floats(sum(x[start : start + group]) for start in range(0, n, group))
    return Problem([n], [floats(x)], [], expected)


def grid_stride() -> Problem:
    n, items, group = 1 << 19, 4096, 64
    x = digits(4 * n, 1)
    squares = bytes(x).translate(bytes(d * d % 256 for d in range(256)))
    lanes = [sum(squares[lane :: 4 * items]) for lane in range(4 * items)]
    expected = floats(sum(lanes[at : at + 4 * group]) for at in range(0, 4 * items, 4 * group))
    return Problem([items], [floats(x)], [f"u32:{n}"], expected)


def quantised() -> Problem:
    rows, blocks, group = 512, 128, 32
    weights, x = digits(32 * blocks * rows, 1), digits(32 * blocks, 2)
    matrix, y = bytearray(), [0.0] * rows
    for i, digit in enumerate(digits(blocks * rows, 3)):
        block, scale, column = weights[32 * i : 32 * i + 32], digit / 4, 32 * (i % blocks)
        matrix += struct.pack("<e", scale)
        matrix += bytes(low | high << 4 for low, high in zip(block, block[16:]))
        y[i // blocks] += scale * sum((w - 8) * v for w, v in zip(block, x[column : column + 32]))
    inputs = [bytes(matrix), floats(x)]
    return Problem([rows * group], inputs, [f"u32:{blocks}"], floats(y))


def stencil() -> Problem:
    n = 1024
    x = digits(n * n, 1)

    def point(i: int) -> float:
        if not (0 < i % n < n - 1 and 0 < i // n < n - 1):
            return 0
        return 0.5 * x[i] + 0.125 * (x[i - 1] + x[i + 1] + x[i - n] + x[i + n])

    expected = floats(map(point, range(n * n)))
    return Problem([n, n], [floats(x)], [f"u32:{n}"] * 2, expected)


def histogram() -> Problem:
    n = 1 << 19
    data = random.Random(1).randbytes(4 * n)
    counts = Counter(data)
    expected = words(counts[b] for b in range(256))
    return Problem([16384], [data], [f"u32:{n}"], expected, is_count=True)


def spmv() -> Problem:
    n = 1 << 17
    starts = [0, *accumulate(digits(n, 1))]
    columns = random.Random(2).choices(range(n), k=starts[-1])
    values, x = digits(starts[-1], 3), digits(n, 4)
    products = [value * x[column] for value, column in zip(values, columns)]
    expected = floats(sum(products[start:end]) for start, end in zip(starts, starts[1:]))
    inputs = [words(starts), words(columns), floats(values), floats(x)]
    return Problem([n], inputs, [f"u32:{n}"], expected)


def nbody() -> Problem:
    n = 1024
    numbers = digits(4 * n, 1)
    bodies = [(numbers[i : i + 3], numbers[i + 3]) for i in range(0, 4 * n, 4)]

    def pull(here: Sequence[int]) -> list[float]:
        pairs = [(at, mass * (math.dist(at, here) ** 2 + 1) ** -1.5) for at, mass in bodies]
        return [*(sum((at[k] - here[k]) * size for at, size in pairs) for k in range(3)), 0]

    expected = floats(part for here, _ in bodies for part in pull(here))
    return Problem([n], [floats(numbers)], [f"u32:{n}"], expected, 1e-3)


def black_scholes() -> Problem:
    n, rate, volatility = 1 << 18, 0.02, 0.3
    spots, strikes, years = ([1 + digit for digit in digits(n, seed)] for seed in (1, 2, 3))
    normal = NormalDist().cdf

    def call(spot: float, strike: float, t: float) -> float:
        spread = volatility * math.sqrt(t)
        d = (math.log(spot / strike) + (rate + volatility**2 / 2) * t) / spread
        return spot * normal(d) - strike * math.exp(-rate * t) * normal(d - spread)

    expected = floats(map(call, spots, strikes, years))
    inputs = [floats(spots), floats(strikes), floats(years)]
    return Problem([n], inputs, [f"f32:{rate}", f"f32:{volatility}"], expected, 1e-3)


PROBLEMS = {
    make.__name__: make
    for make in (
        *(saxpy, gemm, reduction, grid_stride, quantised),
        *(stencil, histogram, spmv, nbody, black_scholes),
    )
}


def bitcode_of(name: str, scratch: Path) -> Path:
    clang = [llvm_tool("clang"), "--target=spirv64", "-cl-std=CL1.2", "-O2", "-emit-llvm", "-c"]
    run(*clang, KERNELS / f"{name}.cl", "-o", scratch / "sprig.bc")
    return scratch / "sprig.bc"


def twin_of(name: str, scratch: Path) -> Path:
    shader = scratch / "glsl.spv"
    run("glslangValidator", "--target-env", "vulkan1.1", KERNELS / f"{name}.comp", "-o", shader)
    return shader


def shaders(flags: Sequence[str], name: str, scratch: Path) -> list[Path]:
    return [device.translate(bitcode_of(name, scratch), "vulkan", flags), twin_of(name, scratch)]


def opencl_modules(peers: Sequence[Command], name: str, scratch: Path) -> list[Path]:
    bitcode = bitcode_of(name, scratch)
    modules = [device.translate(bitcode, "opencl")]
    for i, peer in enumerate(peers):
        modules.append(scratch / f"peer{i}.spv")
        modules[-1].write_bytes(measure(peer, bitcode).output)
    return modules


def milliseconds(module: Path, driver: Driver, problem: Problem) -> float:
    result = module.with_name("result")
    arguments = [f"--global={','.join(map(str, problem.work_items))}"]
    arguments += [f"zeros:u8:{len(problem.expected)}", f"--save={result}"]
    for i, data in enumerate(problem.inputs):
        module.with_name(f"input{i}").write_bytes(data)
        arguments.append(f"file:u8:{module.with_name(f'input{i}')}")
    arguments += [*problem.values, f"--repeat={REPEAT}", "--time"]
    (line,) = device.launch(module, driver, arguments)
    if not problem.accepts(result.read_bytes()):
        raise Failure("wrong", f"{module.name} gave another result")
    return float(line.split()[-2])


def median_times(problem: Problem, modules: list[Path], driver: Driver, rounds: int) -> list[float]:
    """The modules take turns. Each round gives the fastest of a few launches."""
    times = [[milliseconds(module, driver, problem) for module in modules] for _ in range(rounds)]
    return [median(column) for column in zip(*times)]


def race(
    api: str, rivals: list[str], build: Callable[[str, Path], list[Path]], options: Namespace
) -> None:
    """`build` gives a kernel's modules: Sprig's, then each rival's."""
    driver = installed_drivers(api, first=options.driver)[0]
    if api == "vulkan":
        driver = replace(driver, runner=CPU_TIMED_RUN)
    print(f"  {driver.name:<16}{'Sprig, ms':>10}" + "".join(f"{name:>18}" for name in rivals))
    for name in options.kernel or PROBLEMS:
        with tempfile.TemporaryDirectory() as scratch:
            modules = build(name, Path(scratch))
            ours, *theirs = median_times(PROBLEMS[name](), modules, driver, options.rounds)
        cells = "".join(f"{time:11.2f}  x{ours / time:.2f}" for time in theirs)
        print(f"  {name:<16}{ours:10.2f}{cells}", flush=True)


def against_glsl(options: Namespace) -> None:
    """Median CPU time on Vulkan, against GLSL. Both results are checked."""
    race("vulkan", ["GLSL"], partial(shaders, options.sprig or []), options)


def against_peers(options: Namespace) -> None:
    """Median run time on OpenCL, against other translators' output. Every result is checked."""
    peers = [LLC, *options.against]
    names = [Path(peer[0]).name for peer in peers]
    race("opencl", names, partial(opencl_modules, peers), options)
