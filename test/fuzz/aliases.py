"""Random C over two pointers that may be one buffer: loops that LLVM guards with tests of overlap,
memmove, and comparisons. Each program is well defined for one buffer and for two."""

from __future__ import annotations

import random
import re
from collections.abc import Callable, Collection

from harness.toolchain import llvm_tool, run

# `identity` needs a host that says which arguments are one buffer.
KINDS = ["loop", "memmove", "overlap", "identity"]
CLANG_FLAGS = "-w -x cl -cl-std=CL2.0 --target=spirv64 -S -emit-llvm - -o-"
TYPES = {"uchar": 1, "ushort": 2, "uint": 4, "ulong": 8}

PRELUDE = """
#define AT(T, p, i) ((global T *)(p) + (i))
#define COPY(to, from, n, backwards) \\
  for (uint i = 0, last = (n) - 1; i <= last; i++) \\
    (to)[(backwards) ? last - i : i] = (from)[(backwards) ? last - i : i];
__attribute__((noinline)) static global uchar *pick(global uchar *a, global uchar *b, uint x) {
  return x & 1 ? a : b;
}
__attribute__((noinline)) static bool inside(global void *p, global char *start, uint bytes) {
  return (global char *)p >= start && (global char *)p < start + bytes;
}
"""


class Writer:
    """Every access stays in the first 192 bytes. Results go after them."""

    def __init__(self, seed: int) -> None:
        self.chooser = random.Random(seed)
        self.results = 0

    def number(self, bound: int) -> str:
        """Below the bound, and known early or late."""
        late = f"(in[{self.chooser.randrange(192)}] % {bound})"
        return self.chooser.choice([late, late, str(self.chooser.randrange(bound))])

    def pointer(self, kind: str) -> str:
        choice = self.number(2)
        bases = ["out", "in"] * 3 + [f"({choice} ? out : in)", f"pick(out, in, {choice})"]
        bases += [f"kept[{choice}]"]
        return f"AT({kind}, {self.chooser.choice(bases)}, {self.number(6)})"

    def operands(self) -> tuple[str, int]:
        kind, size = self.chooser.choice(list(TYPES.items()))
        pointers = f"global {kind} *p = {self.pointer(kind)}, *q = {self.pointer(kind)};"
        return f"{pointers} int n = 1 + {self.number(15)};", size

    def loop(self, _size: int) -> str:
        step = self.chooser.randrange(1, 100)
        return self.chooser.choice(
            [
                f"for (int i = 1; i < n; i++) {{ p[i] = p[i - 1] + {step}; q[i] = p[i] / 2; }}",
                f"for (int i = 0; i < n; i++) {{ p[i + 1] = q[i] ^ p[i]; q[i + 2] += {step}; }}",
                "for (int i = 0; i < n; i++) p[i] = q[i];",
                f"for (int i = 0; i < n; i++) p[i] += *q + {step};",
            ]
        )

    def memmove(self, size: int) -> str:
        return f"__builtin_memmove(p, q, n * {size});"

    def overlap(self, size: int) -> str:
        test = self.chooser.choice(
            [
                "p > q",
                "!(p <= q || p >= q + n)",
                "(size_t)p > (size_t)q",
                f"(size_t)p - (size_t)q < n * {size}",
                f"inside(p, (global char *)q, n * {size})",
            ]
        )
        return f"bool backwards = {test}; COPY(p, q, n, backwards)"

    def identity(self, size: int) -> str:
        test = self.chooser.choice(
            [
                "p == q",
                "p != q + 1",
                "!p",
                "(size_t)p == (size_t)q",
                f"(size_t)p - (size_t)q == {size}",
                "p >= q && p < q + n",
                f"inside(p, (global char *)q, n * {size})",
            ]
        )
        self.results += 1
        return f"out[{191 + self.results}] = {test};"

    def statement(self, kinds: list[str]) -> str:
        operands, size = self.operands()
        write: Callable[[int], str] = getattr(self, self.chooser.choice(kinds))
        return f"{{ {operands} {write(size)} }}"


def compiled_case(source: str, seed: int) -> str:
    """The IR of OpenCL C, at a level of optimisation that the seed chooses."""
    flags = [*CLANG_FLAGS.split(), f"-O{seed % 4}", "-fno-strict-aliasing"]
    ir = run(llvm_tool("clang"), *flags, stdin=source.encode()).decode()
    # Programs share a module, so the kernel's inner function may not be visible.
    return re.sub(r"^define (dso_local )?(?=spir_func)", "define internal ", ir, flags=re.M)


def generate(seed: int, allowed: Collection[str]) -> str:
    writer = Writer(seed)
    kinds = [kind for kind in KINDS if kind in allowed]
    body = "\n".join(writer.statement(kinds) for _ in range(writer.chooser.randint(1, 5)))
    kept = "global uchar *volatile kept[] = {out, in};" if "kept[" in body else ""
    source = f"{PRELUDE}kernel void k(global uchar *out, global uchar *in) {{ {kept}\n{body}\n}}"
    return compiled_case(source, seed)
