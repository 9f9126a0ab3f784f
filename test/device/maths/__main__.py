"""Runs every maths function on a Vulkan driver, and prints its worst error in ULP against MPFR.

Exits with 1 if any result is outside OpenCL's limit.
"""

from __future__ import annotations

import argparse
import itertools
import math
import re
import shlex
import struct
import sys
import tempfile
from collections import defaultdict
from pathlib import Path

from harness import device
from harness.toolchain import DRIVERS, Driver, Failure, installed_drivers, llvm_tool, run

from .functions import Function, functions_for
from .inputs import Input, inputs_for
from .mpfr import CLOSE, DOUBLE, FORMATS, Format, is_same

GROUP = 64
PRELUDE = """
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#define OVERLOAD static __attribute__((overloadable, always_inline))
OVERLOAD ulong bits(half x) { return as_ushort(x); }
OVERLOAD ulong bits(float x) { return as_uint(x); }
OVERLOAD ulong bits(double x) { return as_ulong(x); }
OVERLOAD ulong bits(int x) { return x; }
OVERLOAD ulong bits(long x) { return x; }
float exact_divide(float x, float y), exact_sqrt(float x);
#define SLOT(type, i) (*(global const type *)&in[5 * id + i])
#define KERNEL(name, ...) \\
  kernel void name(global ulong *out, global const ulong *in) { \\
    uint id = get_global_id(0); \\
    T x = SLOT(T, 0), y = SLOT(T, 1), z = SLOT(T, 2), t; \\
    int n = SLOT(int, 3), i; \\
    long m = SLOT(long, 4); \\
    half h; \\
    out[id] = bits(__VA_ARGS__); \\
  }
"""
# As IR, where nothing says that they may be inexact.
EXACT_OPERATIONS = """
define spir_func float @exact_divide(float %x, float %y) {
  %r = fdiv float %x, %y
  ret float %r
}
define spir_func float @exact_sqrt(float %x) {
  %r = call float @llvm.sqrt.f32(float %x)
  ret float %r
}
"""


def ir_for(f: Format, functions: list[Function]) -> str:
    kernels = [f"KERNEL(k{i}, {function.code})\n" for i, function in enumerate(functions)]
    clang = [llvm_tool("clang"), "--target=spirv64", "-O1", "-Werror", f"-DT={f.name}"]
    clang += ["-S", "-emit-llvm"]
    ir = run(*clang, "-xcl", "-", "-o", "-", stdin=(PRELUDE + "".join(kernels)).encode()).decode()
    return re.sub(r"declare .*@exact_.*", "", ir) + EXACT_OPERATIONS


def module_for(f: Format, ir: str, flags: list[str], scratch: Path) -> Path:
    source = scratch / f"{f.name}.ll"
    source.write_text(ir)
    return device.translate(source, "vulkan", flags)


def error_of(function: Function, f: Format, given: Input, slot: bytes) -> float:
    exact = function.reference(given)
    if exact is None:
        return 0
    if isinstance(exact, int):
        return 0 if int.from_bytes(slot, "little", signed=True) == exact else math.inf
    f = function.result or f
    got = f.decode(slot)
    if function.limit:
        return f.ulps(got, CLOSE.number(exact))
    return 0 if is_same(got, f.rounded(exact, function.mode)) else math.inf


def is_allowed(function: Function, error: float) -> bool:
    return error <= function.limit and error != math.inf


def is_flushed(function: Function, f: Format, given: Input, slot: bytes) -> bool:
    """OpenCL C, "Edge Case Behavior in Flush To Zero Mode": a subnormal argument may count as a
    zero, and a subnormal result may be one, of either sign."""
    to = function.result or f
    choices = [(v, 0.0, -0.0) if 0 < abs(v) < f.least_normal else (v,) for v in given[:3]]
    for x, y, z in itertools.product(*choices):
        flushed = given._replace(x=x, y=y, z=z)
        if flushed != given and is_allowed(function, error_of(function, f, flushed, slot)):
            return True
        exact = function.reference(flushed)
        if exact is not None and not isinstance(exact, int) and to.decode(slot) == 0:
            slack = 1 + min(function.limit, 16) * 2.0 ** (1 - to.precision)
            if abs(float(exact)) < to.least_normal * slack and (flushed != given or float(exact)):
                return True
    return False


def judge(
    function: Function, f: Format, inputs: list[Input], results: bytes, doubles_flush: bool
) -> tuple[float, bool]:
    """The worst error, and whether all are allowed."""
    slots = [results[8 * i : 8 * i + 8] for i in range(len(inputs))]
    errors = [error_of(function, f, given, slot) for given, slot in zip(inputs, slots)]
    may_flush = (function.result or f) != DOUBLE or doubles_flush
    for i, error in enumerate(errors):
        is_suspect = not is_allowed(function, error) or (error > 1 and not any(slots[i]))
        if is_suspect and may_flush and not function.keeps_subnormals:
            errors[i] = 0 if is_flushed(function, f, inputs[i], slots[i]) else error
    wrong = [i for i, error in enumerate(errors) if not is_allowed(function, error)]
    for i in sorted(wrong, key=lambda i: -errors[i])[:: len(wrong) // 3 + 1]:
        print(
            f"{f.name} {function.code}: one of {len(wrong)} is {errors[i]:.3g} ULP off:",
            describe(function, inputs[i], slots[i]),
            file=sys.stderr,
        )
    return max(errors), not wrong


def describe(function: Function, given: Input, slot: bytes) -> str:
    used = [
        f"{name} = {value.hex() if isinstance(value, float) else value}"
        for name, value in given._asdict().items()
        if re.search(rf"\b{name}\b", function.code)
    ]
    exact = float(function.reference(given) or 0)
    return f"{', '.join(used)} gave the bits {slot[::-1].hex()} for {exact.hex()}"


def run_all(
    f: Format, functions: list[Function], inputs: list[Input], ir: str, flags: list[str], on: Driver
) -> list[bytes]:
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        size = -(-len(inputs) // GROUP) * GROUP
        data = b"".join(b"".join(map(f.encode, a[:3])) + struct.pack("<qq", *a[3:]) for a in inputs)
        (scratch / "in").write_bytes(data.ljust(size * 40, b"\0"))
        outputs = [scratch / f"out{i}" for i in range(len(functions))]
        arguments = []
        for i, output in enumerate(outputs):
            arguments += [f"--kernel=k{i}", f"--global={size}", f"--local={GROUP}"]
            arguments += [f"zeros:u64:{size}", f"--save={output}", f"file:u8:{scratch / 'in'}"]
        module = module_for(f, ir, flags, scratch)
        list(device.launch(module, on, arguments, patience=1200))
        return [output.read_bytes() for output in outputs]


def parse_options() -> argparse.Namespace:
    drivers = [driver.name for driver in installed_drivers("vulkan")]
    parser = argparse.ArgumentParser(prog="maths", description=__doc__)
    parser.add_argument("--count", type=int, default=100_000, help="random inputs")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--type", choices=FORMATS, action="append")
    parser.add_argument("--match", default="", help="a regular expression for functions' names")
    parser.add_argument("--driver", choices=drivers, default=drivers[0])
    parser.add_argument("--sprig", type=shlex.split, default=[], help="more flags for Sprig")
    parser.add_argument(
        "--doubles-flush", action="store_true", help="the driver has no subnormal doubles"
    )
    options = parser.parse_args()
    options.doubles_flush |= options.driver == "recent-lavapipe"
    return options


def main() -> bool:
    options = parse_options()
    names = options.type or list(FORMATS)
    table: dict[str, dict[str, str]] = defaultdict(dict)
    passed = True
    for f in (FORMATS[name] for name in names):
        functions = [each for each in functions_for(f) if re.search(options.match, each.name)]
        inputs = inputs_for(f, options.count, options.seed)
        ir, driver = ir_for(f, functions), DRIVERS[options.driver]
        results = run_all(f, functions, inputs, ir, options.sprig, driver) if functions else []
        for function, result in zip(functions, results):
            flushes = options.doubles_flush or options.driver == "recent-lavapipe"
            worst, is_right = judge(function, f, inputs, result, flushes)
            passed &= is_right
            limit = f"{function.limit:g}".replace("inf", "none")
            cell = f"{worst:.3g} ({limit})" if function.limit else "exact"
            if table[function.name].get(f.name) != "WRONG":  # rounding modes share a row
                table[function.name][f.name] = cell if is_right else "WRONG"
    print(f"| Function | {' | '.join(names)} |\n|---{'|---' * len(names)}|")
    for name, cells in sorted(table.items()):
        print(f"| {name} | {' | '.join(cells.get(column, '') for column in names)} |")
    return passed and bool(table)


if __name__ == "__main__":
    try:
        sys.exit(0 if main() else 1)
    except Failure as failure:
        sys.exit(str(failure))
