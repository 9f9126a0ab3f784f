"""Respells a program for SPIR-V as one for another GPU, with the same meaning."""

from __future__ import annotations

import re
from dataclasses import dataclass


@dataclass(frozen=True)
class Dialect:
    triple: str
    kernel: str
    spaces: tuple[int, ...]  # what each address space of SPIR becomes
    ids: dict[str, str]  # the intrinsic that stands for an OpenCL C function
    barrier: str


DIALECTS = {
    "nvptx": Dialect(
        "nvptx64-nvidia-cuda",
        "ptx_kernel",
        (0, 1, 4, 3, 0, 1, 1),
        {
            "_Z12get_local_idj": "llvm.nvvm.read.ptx.sreg.tid.x",
            "_Z12get_group_idj": "llvm.nvvm.read.ptx.sreg.ctaid.x",
        },
        "llvm.nvvm.barrier0",
    ),
    "amdgcn": Dialect(
        "amdgcn-amd-amdhsa",
        "amdgpu_kernel",
        (5, 1, 4, 3, 0, 1, 1),
        {
            "_Z12get_local_idj": "llvm.amdgcn.workitem.id.x",
            "_Z12get_group_idj": "llvm.amdgcn.workgroup.id.x",
        },
        "llvm.amdgcn.s.barrier",
    ),
}


def with_spaces(ir: str, spaces: tuple[int, ...]) -> str:
    ir = re.sub(r"\bptr\b(?! addrspace)", "ptr addrspace(0)", ir)
    ir = re.sub(r"^(@\S+ = (?:\w+ )*?)(global|constant) ", r"\1addrspace(0) \2 ", ir, flags=re.M)
    ir = re.sub(r"(= alloca .*)", r"\1, addrspace(0)", ir)
    ir = re.sub(r"addrspace\((\d)\)", lambda found: f"addrspace({spaces[int(found[1])]})", ir)
    ir = re.sub(r"\.p(\d)\b", lambda found: f".p{spaces[int(found[1])]}", ir)
    # LLVM has these two intrinsics only for address space 0.
    ir = re.sub(
        r"^(.*(?:compressstore|expandload)\S*\(.*?)(ptr addrspace\(5\))( align \d+)? (%[\w.]+)",
        lambda found: f"%flat{found.start()} = addrspacecast {found[2]} {found[4]} to ptr\n"
        f"{found[1]}ptr{found[3] or ''} %flat{found.start()}",
        ir,
        flags=re.M,
    )
    ir = re.sub(r"^declare .*(compressstore|expandload).*", "", ir, flags=re.M)
    return re.sub(r"addrspacecast (ptr addrspace\(\d\))( \S+ to \1)", r"bitcast \1\2", ir)


def respell(ir: str, name: str) -> str:
    """The data layout stays, since the program's offsets rest on it."""
    dialect = DIALECTS[name]
    ir = with_spaces(ir, dialect.spaces)
    ir = re.sub(r'target triple = ".*"', f'target triple = "{dialect.triple}"', ir)
    ir = ir.replace("spir_kernel", dialect.kernel).replace("spir_func ", "")
    for function, intrinsic in dialect.ids.items():
        ir = re.sub(
            rf"(%\S+) = call i64 @{function}\(i32 0\)",
            rf"%id.\1 = call i32 @{intrinsic}()\n  \1 = zext i32 %id.\1 to i64",
            ir,
        ).replace("%id.%", "%id.")
    ir = re.sub(r"call void @_Z7barrierj\(i32 \d\)", f"call void @{dialect.barrier}()", ir)
    return ir + ("" if dialect.barrier not in ir else f"\ndeclare void @{dialect.barrier}()\n")
