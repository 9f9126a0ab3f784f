"""Writes IR on which LLVM recurses, as deeply as a file of its size allows.

usage: deep.py SHAPE DEPTH
"""

import sys

n = int(sys.argv[2])
SHAPES = {
    "unclosed-type": lambda: "@g = global " + "{" * n,
    "unclosed-constant": lambda: "@g = global i8 " + "[i1" * n,
    "unclosed-metadata": lambda: "!0 = " + "!{" * n,
    "type": lambda: "@g = external global " + "{" * n + "}" * n,
    "constant": lambda: "@g = global i64 "
    + "add(i64 " * n
    + "ptrtoint(ptr @g to i64)"
    + ",i64 1)" * n,
    "named-types": lambda: "".join(f"%{i}=type{{%{i + 1}}}" for i in range(n))
    + f"%{n}=type{{}} @g = global %0 zeroinitializer",
    "metadata": lambda: "".join(f"!{i}=!{{!{i + 1}}}" for i in range(n)) + f"!{n}=!{{}} !n=!{{!0}}",
}
print('target triple = "spirv64"\ndefine spir_kernel void @k() {\n  ret void\n}')
print(SHAPES[sys.argv[1]]())
