"""Random well-defined kernels over all that LLVM IR can say and a device can mean.

Each kernel draws a few kinds of statement and of type, so that it dwells on them and on how they
combine (Groce and others, "Swarm Testing").
"""

from __future__ import annotations

import random
from collections.abc import Callable, Collection

from harness.case import HEADER

from . import composites, counters, floats, flow, integers, ir, memory, pointers
from .objects import show_contents
from .scope import TYPE_KINDS, Module, Scope

STATEMENTS: dict[str, list[Callable[[Scope], None]]] = {}
for family in (integers, floats, composites, memory, pointers, flow, counters):
    STATEMENTS.update(family.STATEMENTS)

# These change what statements make, and add none of their own.
FLAVOURS = [*TYPE_KINDS, "non-finite", "local", "mutable-global"]
KINDS = [*STATEMENTS, *FLAVOURS]


def choose_kinds(chooser: random.Random, allowed: Collection[str]) -> list[str]:
    statements = [kind for kind in STATEMENTS if kind in allowed]
    weights = [len(STATEMENTS[kind]) + 1 for kind in statements]
    drawn = chooser.choices(statements, weights, k=chooser.randint(3, 7))
    drawn += [kind for kind in FLAVOURS if chooser.random() < 0.5]
    # These both add statements and change others.
    drawn += [k for k in ("punning", "pointer", "aggregate", "constant") if chooser.random() < 0.2]
    return [kind for kind in KINDS if kind in drawn and kind in allowed]


def used_list(variables: list[ir.Value]) -> str:
    generic = ir.Ptr(ir.GENERIC)
    kind = ir.array(len(variables), generic)
    items = kind.enclose([f"{generic} addrspacecast ({value} to {generic})" for value in variables])
    return f'@llvm.used = appending global {kind} {items}, section "llvm.metadata"'


def generate(seed: int, allowed: Collection[str]) -> str:
    chooser = random.Random(seed)
    kinds = choose_kinds(chooser, allowed)
    module = Module(chooser, kinds, [make for kind in kinds for make in STATEMENTS.get(kind, [])])
    kernel = Scope(module)
    integers.arithmetic(kernel)
    kernel.statements(chooser.randint(4, 7))
    for written in [p for p in kernel.pointers if p.writable and "%private" in p.value.name][:2]:
        show_contents(kernel, written)
    kernel.do("ret void")
    kernel.finish(f"spir_kernel void @k({kernel.out}, {kernel.input})")
    if module.used:
        module.lines.append(used_list(module.used))
    return "\n".join([f"; kinds: {' '.join(kinds)}", HEADER, *module.lines])
