"""Times each OpenCL C kernel in kernels/: on Vulkan against the GLSL beside it, and on OpenCL
against what other translators make of it.

The data are small whole numbers, so every sum is exact in any order and results must be equal,
but for those of the kernels that call maths functions.
"""

from __future__ import annotations

import math
import random
import tempfile
from argparse import Namespace
from array import array
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import accumulate
from operator import mul
from pathlib import Path
from statistics import NormalDist

from harness import device
from harness.score import Command, measure
from harness.toolchain import Driver, Failure, installed_drivers, llvm_tool, run

from .translation import LLC

KERNELS = Path(__file__).with_name("kernels")
REPEAT = 10


@dataclass
class Problem:
    """The kernel's first argument receives the result, and starts as zeros."""

    ranges: list[str]
    inputs: list[bytes]
    values: list[str]
    expected: bytes
    tolerance: float = 0  # absolute, for a result of floats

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
    return Problem([f"--global={n}"], inputs, ["f32:3", f"u32:{n}"], expected)


def gemm() -> Problem:
    n = 256
    a, b = digits(n * n, 1), digits(n * n, 2)
    rows, columns = [a[i * n : i * n + n] for i in range(n)], [b[i::n] for i in range(n)]
    expected = floats(sum(map(mul, row, column)) for row in rows for column in columns)
    return Problem([f"--global={n},{n}"], [floats(a), floats(b)], [f"u32:{n}"], expected)


def reduction() -> Problem:
    n, group = 1 << 19, 128
    x = digits(n, 1)
    expected = floats(sum(x[start : start + group]) for start in range(0, n, group))
    return Problem([f"--global={n}"], [floats(x)], [], expected)


def stencil() -> Problem:
    n = 1024
    x = digits(n * n, 1)

    def point(i: int) -> float:
        if not (0 < i % n < n - 1 and 0 < i // n < n - 1):
            return 0
        return 0.5 * x[i] + 0.125 * (x[i - 1] + x[i + 1] + x[i - n] + x[i + n])

    expected = floats(map(point, range(n * n)))
    return Problem([f"--global={n},{n}"], [floats(x)], [f"u32:{n}"] * 2, expected)


def histogram() -> Problem:
    n = 1 << 19
    data = random.Random(1).randbytes(4 * n)
    counts = Counter(data)
    return Problem(["--global=16384"], [data], [f"u32:{n}"], words(counts[b] for b in range(256)))


def spmv() -> Problem:
    n = 1 << 17
    starts = [0, *accumulate(digits(n, 1))]
    columns = random.Random(2).choices(range(n), k=starts[-1])
    values, x = digits(starts[-1], 3), digits(n, 4)
    products = [value * x[column] for value, column in zip(values, columns)]
    expected = floats(sum(products[start:end]) for start, end in zip(starts, starts[1:]))
    inputs = [words(starts), words(columns), floats(values), floats(x)]
    return Problem([f"--global={n}"], inputs, [f"u32:{n}"], expected)


def nbody() -> Problem:
    n = 1024
    numbers = digits(4 * n, 1)
    bodies = [(numbers[i : i + 3], numbers[i + 3]) for i in range(0, 4 * n, 4)]

    def pull(here: Sequence[int]) -> list[float]:
        pairs = [(at, mass * (math.dist(at, here) ** 2 + 1) ** -1.5) for at, mass in bodies]
        return [*(sum((at[k] - here[k]) * size for at, size in pairs) for k in range(3)), 0]

    expected = floats(part for here, _ in bodies for part in pull(here))
    return Problem([f"--global={n}"], [floats(numbers)], [f"u32:{n}"], expected, 1e-3)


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
    return Problem([f"--global={n}"], inputs, [f"f32:{rate}", f"f32:{volatility}"], expected, 1e-3)


PROBLEMS = {
    make.__name__: make
    for make in (saxpy, gemm, reduction, stencil, histogram, spmv, nbody, black_scholes)
}


def bitcode_of(name: str, scratch: Path) -> Path:
    clang = [llvm_tool("clang"), "--target=spirv64", "-cl-std=CL1.2", "-O2", "-emit-llvm", "-c"]
    run(*clang, KERNELS / f"{name}.cl", "-o", scratch / "sprig.bc")
    return scratch / "sprig.bc"


def shaders(name: str, scratch: Path) -> list[Path]:
    shader = scratch / "glsl.spv"
    run("glslangValidator", "--target-env", "vulkan1.1", KERNELS / f"{name}.comp", "-o", shader)
    return [device.translate(bitcode_of(name, scratch), "vulkan"), shader]


def opencl_modules(peers: Sequence[Command], name: str, scratch: Path) -> list[Path]:
    bitcode = bitcode_of(name, scratch)
    modules = [device.translate(bitcode, "opencl")]
    for i, peer in enumerate(peers):
        modules.append(scratch / f"peer{i}.spv")
        modules[-1].write_bytes(measure(peer, bitcode).output)
    return modules


def milliseconds(module: Path, driver: Driver, problem: Problem) -> float:
    result = module.with_name("result")
    arguments = [*problem.ranges, f"zeros:u8:{len(problem.expected)}", f"--save={result}"]
    for i, data in enumerate(problem.inputs):
        module.with_name(f"input{i}").write_bytes(data)
        arguments.append(f"file:u8:{module.with_name(f'input{i}')}")
    arguments += [*problem.values, f"--repeat={REPEAT}", "--time"]
    (line,) = device.launch(module, driver, arguments)
    if not problem.accepts(result.read_bytes()):
        raise Failure("wrong", f"{module.name} gave another result")
    return float(line.split()[-2])


def race(
    api: str, rivals: list[str], build: Callable[[str, Path], list[Path]], options: Namespace
) -> None:
    """`build` gives a kernel's modules: Sprig's, then each rival's."""
    driver = installed_drivers(api, first=options.driver)[0]
    print(f"  {driver.name:<16}{'Sprig, ms':>10}" + "".join(f"{name:>18}" for name in rivals))
    for name in options.kernel or PROBLEMS:
        problem = PROBLEMS[name]()
        with tempfile.TemporaryDirectory() as scratch:
            modules = build(name, Path(scratch))
            rounds = [
                [milliseconds(module, driver, problem) for module in modules]
                for _ in range(options.rounds)
            ]
        ours, *theirs = (min(times) for times in zip(*rounds))
        cells = "".join(f"{time:11.2f}  x{ours / time:.2f}" for time in theirs)
        print(f"  {name:<16}{ours:10.2f}{cells}", flush=True)


def against_glsl(options: Namespace) -> None:
    """Run time on Vulkan, against GLSL. Both results are checked."""
    race("vulkan", ["GLSL"], shaders, options)


def against_peers(options: Namespace) -> None:
    """Run time on OpenCL, against other translators' output. Every result is checked."""
    peers = [LLC, *options.against]
    names = [Path(peer[0]).name for peer in peers]
    race("opencl", names, partial(opencl_modules, peers), options)
