"""llvm-stress's random functions as kernels. They are valid IR, but too undefined to run."""

from __future__ import annotations

import random
from collections.abc import Collection

from harness.case import HEADER
from harness.toolchain import llvm_tool, run

KERNEL = """
define spir_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {{
  %a = alloca [1024 x i8], align 128
  %b = alloca [256 x i32], align 128
  %c = alloca [128 x double], align 128
  %wide = load i64, ptr addrspace(1) %in
  %word = trunc i64 %wide to i32
  %byte = trunc i64 %wide to i8
  call void @autogen_SD{seed}(ptr %a, ptr %b, ptr %c, i32 %word, i64 %wide, i8 %byte)
  %result = load i32, ptr %b
  store i32 %result, ptr addrspace(1) %out
  ret void
}}
"""


def generate(seed: int, _allowed: Collection[str]) -> str:
    chooser = random.Random(seed)
    options = [f"-seed={seed}", f"-size={chooser.choice([10, 30, 100])}"]
    return HEADER + run(llvm_tool("llvm-stress"), *options).decode() + KERNEL.format(seed=seed)
