"""Csmith's random C programs as kernels, compiled by clang at -O0 to -O3."""

from __future__ import annotations

import random
import re
import tempfile
from collections.abc import Collection
from contextlib import chdir

from harness.case import Shape
from harness.native import run_natively
from harness.toolchain import Failure, llvm_tool, run

SHAPE = Shape()
KINDS = ["mutable-global"]

# A pointer to a member of a packed struct would claim an alignment that it lacks.
CSMITH = """csmith --concise --no-argc --no-packed-struct --max-funcs 4 --max-block-depth 3
    --max-block-size 3 --max-expr-complexity 5 --max-array-dim 2 --max-array-len-per-dim 3
    --max-struct-fields 5"""
CLANG_FLAGS = "-w -ffreestanding -nostdlibinc -I/usr/include/csmith -S -emit-llvm -xc - -o-"
SOURCE_BYTES = range(2500, 9000)
# Lavapipe cuts loops short after 65,535 rounds in all.
MAX_BRANCHES = 20000

PRELUDE = """
#include <float.h>
#include <limits.h>
#include <stdint.h>
#define STATIC static
#define UNDEFINED(value) (value)
#define LOG_INDEX
#define LOG_EXEC
#define FUNC_NAME(name) (safe_##name)
float fabsf(float);
double fabs(double);
#include <safe_math.h>
#define platform_main_begin() uint64_t hash = 1
#define crc32_gentab()
#define printf(...)
#define transparent_crc(value, ...) (hash = hash * 1099511628211u + (uint64_t)(value))
#define platform_main_end(...) return hash
"""

KERNEL = """
define spir_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %hash = call spir_func i64 @checksum()
  store i64 %hash, ptr addrspace(1) %out
  ret void
}
"""

COUNTER = f"""
@branches = internal global i32 0
declare void @_exit(i32)
define void @count_branch() {{
  %before = atomicrmw add ptr @branches, i32 1 monotonic
  %many = icmp ugt i32 %before, {MAX_BRANCHES}
  br i1 %many, label %stop, label %go
stop:
  call void @_exit(i32 1)
  unreachable
go:
  ret void
}}
"""


def without_globals(source: str) -> str:
    """Moves the globals into a struct that main owns and that every function is passed."""
    definition = re.compile(r"^static ([^=(;]*\bg_\d+[^=;]*?)(?: = (.*))?;.*\n", re.M)
    variables = definition.findall(source)
    members = "".join(f"  {declaration};\n" for declaration, _ in variables)
    values = ", ".join(value or "{0}" for _, value in variables)
    source = definition.sub("", source)
    source = re.sub(r"^(static .*\bfunc_\d+\()", r"\1struct globals *", source, flags=re.M)
    source = re.sub(r"(\bfunc_\d+\((struct globals \*)?)", r"\1G, ", source)
    source = re.sub(r"G, (void)?\)", "G)", source)
    begin = "platform_main_begin"
    source = source.replace(begin, f"struct globals G[1] = {{{{{values}}}}};\n{begin}")
    source = re.sub(r"\bg_\d+", r"G->\g<0>", source)
    first_function = r"^(?=static .*\bfunc_)"
    return re.sub(first_function, f"struct globals {{\n{members}}};\n", source, 1, flags=re.M)


def ends_soon(ir: str) -> bool:
    counted = re.sub(r"^  (?=br |switch )", "  call void @count_branch()\n  ", ir, flags=re.M)
    try:
        run_natively(counted + COUNTER, ["k"], SHAPE)
    except Failure:
        return False
    return True


def random_source(chooser: random.Random) -> str:
    # Csmith leaves a file in the current folder.
    with tempfile.TemporaryDirectory() as scratch, chdir(scratch):
        while True:
            source = run(*CSMITH.split(), "--seed", chooser.getrandbits(31)).decode()
            if len(source) in SOURCE_BYTES:
                return source


def generate(seed: int, allowed: Collection[str]) -> str:
    chooser = random.Random(seed)
    # spir64 has no native integer widths, so its optimiser invents odd ones.
    flags = [f"-O{seed % 4}", f"--target={chooser.choice(['spirv64', 'spir64'])}"]
    keep_globals = chooser.random() < 0.25 and "mutable-global" in allowed
    while True:
        source = random_source(chooser).replace('#include "csmith.h"', "")
        source = source.replace("int main (void)", "uint64_t checksum(void)")
        source = PRELUDE + (source if keep_globals else without_globals(source))
        ir = run(llvm_tool("clang"), *CLANG_FLAGS.split(), *flags, stdin=source.encode()).decode()
        ir = re.sub(r"^define (dso_local )?(?=.*@checksum\()", "define internal ", ir, flags=re.M)
        if ends_soon(ir + KERNEL):
            return f"; clang {' '.join(flags)}\n{ir}{KERNEL}"
