"""Random control-flow graphs, irreducible ones among them, run by many work-items.

The outer graph branches alike for a whole work-group, so its nodes may hold barriers. A node may
also hold an inner graph, where work-items part and later meet at its single exit. In either, an
edge may go anywhere, but a backward one is taken only while the graph's fuel lasts.

Local memory is written only between two barriers, so any block may read it. A work-item may trap
anywhere, and then what it last wrote stays.
"""

from __future__ import annotations

import random
from collections.abc import Collection

from harness.case import HEADER, Shape
from harness.toolchain import llvm_tool, run

from .kernels.ir import GLOBAL, I8, I16, I32, I64, LOCAL, PRIVATE, Function, Ptr, Value, constant

SHAPE = Shape(groups=2, group_size=16, size=768)
RESULT_BYTES = 16 * SHAPE.groups * SHAPE.group_size
KINDS = ["barrier", "irreducible", "switch", "call", "sub-word", "trap"]

PRELUDE = f"""{HEADER}
@tile = internal addrspace(3) global [{SHAPE.group_size} x i32] undef, align 4
declare spir_func i64 @_Z13get_global_idj(i32)
declare spir_func i64 @_Z12get_local_idj(i32)
declare spir_func i64 @_Z12get_group_idj(i32)
declare spir_func void @_Z7barrierj(i32) convergent

define internal spir_func void @wait() convergent {{
  call spir_func void @_Z7barrierj(i32 1)
  ret void
}}

define internal spir_func void @fail() noinline noreturn {{
  call void @llvm.trap()
  unreachable
}}

define internal spir_func i32 @checked(i32 %x) noinline {{
  %bad = icmp ult i32 %x, 400000000
  br i1 %bad, label %stop, label %good
stop:
  call spir_func void @fail()
  unreachable
good:
  ret i32 %x
}}

define internal spir_func i32 @wait_checked(i32 %x) convergent {{
  %y = call spir_func i32 @checked(i32 %x)
  call spir_func void @wait()
  ret i32 %y
}}
"""
OUT, IN, TILE = Value(Ptr(GLOBAL), "%out"), Value(Ptr(GLOBAL), "%in"), Value(Ptr(LOCAL), "@tile")
BARRIER = "call spir_func void @_Z7barrierj(i32 1)"
# The variables of a work-item. Those that begin with "group" are the same throughout its group.
STATE = ["a", "b", "c"]
VARIABLES = [*STATE, "fuel", "group.state", "group.fuel"]
PIPELINES = ["mem2reg"] * 3 + ["function(mem2reg,simplifycfg,early-cse)", "verify"]


class Graphs(Function):
    def __init__(self, chooser: random.Random, kinds: Collection[str]) -> None:
        super().__init__()
        self.random = chooser
        self.kinds = kinds
        for variable in VARIABLES:
            self.do(f"%{variable} = alloca i32")
        self.item, self.local, group = (
            self.emit(I64, f"call spir_func i64 @{name}(i32 0)")
            for name in ("_Z13get_global_idj", "_Z12get_local_idj", "_Z12get_group_idj")
        )
        own = self.load(I32, self.gep(I32, IN, self.item))
        for variable in STATE:
            self.set(variable, self.binary("mul", own, self.odd()))
        self.set("group.state", self.load(I32, self.gep(I32, IN, group)))
        if "barrier" in kinds:
            self.store(own, self.gep(I32, TILE, self.local))
            self.do(BARRIER)

    def odd(self) -> int:
        return self.random.getrandbits(32) | 1

    def get(self, variable: str) -> Value:
        return self.load(I32, Value(Ptr(PRIVATE), f"%{variable}"))

    def set(self, variable: str, value: Value) -> None:
        self.store(value, Value(Ptr(PRIVATE), f"%{variable}"))

    def stir(self, variable: str, other: Value | int) -> Value:
        value = self.binary("add", self.binary("mul", self.get(variable), self.odd()), other)
        self.set(variable, value)
        return value

    def publish(self) -> None:
        self.do(BARRIER)
        # Elements narrower than a word make neighbouring work-items write to the same one.
        unit = self.random.choice([I8, I16, I32]) if "sub-word" in self.kinds else I32
        value = self.resize(self.get(self.random.choice(STATE)), unit)
        self.store(value, self.gep(unit, TILE, self.local))
        called = "call" in self.kinds and self.random.random() < 0.3
        if called and "trap" in self.kinds:
            self.check("wait_checked")
        else:
            self.do("call spir_func void @wait()" if called else BARRIER)

    def check(self, callee: str) -> None:
        """Traps for about one value in ten."""
        variable = self.random.choice(STATE)
        value = self.stir(variable, self.odd())
        self.set(variable, self.emit(I32, f"call spir_func i32 @{callee}({value})"))

    def result_address(self, word: int) -> Value:
        return self.gep(I32, OUT, self.binary("add", self.binary("mul", self.item, 4), word))

    def work(self) -> None:
        variable, source = self.random.sample(STATE, 2)
        other = self.get(source)
        draw = self.random.random()
        if draw < 0.2 and "barrier" in self.kinds:
            index = self.binary("urem", self.binary("lshr", other, 20), SHAPE.group_size)
            other = self.load(I32, self.gep(I32, TILE, index))
        if draw < 0.85:
            value = self.stir(variable, other)
        if 0.75 < draw < 0.85:
            self.store(value, self.result_address(len(STATE)))
        if "trap" in self.kinds and self.random.random() < 0.15:
            self.store(other, self.result_address(len(STATE)))
            self.check("checked")

    def finish(self) -> None:
        for word, variable in enumerate(STATE):
            self.store(self.get(variable), self.result_address(word))
        if "sub-word" in self.kinds:
            spare = self.gep(I8, OUT, constant(I64, RESULT_BYTES))
            self.store(self.resize(self.get(STATE[0]), I8), self.gep(I8, spare, self.item))
        self.do("ret void")

    def leave(self, forward: str, others: list[str], uniform: bool, backward: bool) -> None:
        """Ends a block. Without fuel, one that has a backward edge goes forward."""
        if not others:
            self.do(f"br label %{forward}")
            return
        variable = "group.state" if uniform else self.random.choice(STATE)
        digit = self.binary("lshr", self.stir(variable, self.odd()), 29)
        if backward:
            tank = "group.fuel" if uniform else "fuel"
            fuel = self.binary("sub", self.get(tank), 1)
            self.set(tank, fuel)
            digit = self.select(self.binary("icmp sgt", fuel, 0), digit, 8)
        if len(others) > 1:
            cases = zip(self.random.sample(range(8), len(others)), others)
            table = " ".join(f"i32 {case}, label %{block}" for case, block in cases)
            self.do(f"switch {digit}, label %{forward} [{table}]")
        elif self.random.random() < 0.5:
            self.do(f"br {self.binary('icmp ult', digit, 4)}, label %{others[0]}, label %{forward}")
        else:
            self.do(f"br {self.binary('icmp ugt', digit, 4)}, label %{forward}, label %{others[0]}")

    def edges(self, count: int) -> list[list[int]]:
        """The successors of each node, a forward one first. Node `count` is the exit."""
        successors = []
        dominators = [{0}] + [set(range(count + 1)) for _ in range(count)]
        for node in range(count):
            ahead = range(node + 1, count + 1)
            behind = range(node + 1) if "irreducible" in self.kinds else sorted(dominators[node])
            extra = self.random.choice([0, 1, 1, 1, 1] + [2, 4] * ("switch" in self.kinds))
            sides = [behind if self.random.random() < 0.4 else ahead for _ in range(extra)]
            targets = [node + 1, *(self.random.choice(side) for side in sides)]
            if extra and self.random.random() < 0.3:
                targets[0] = self.random.choice(ahead)
            for target in targets:
                if target > node:
                    dominators[target] &= dominators[node] | {target}
            successors.append(targets)
        return successors

    def graph(self, count: int, uniform: bool, may_return: bool = False) -> None:
        """Runs from the current block to a new one."""
        blocks = [self.name("outer" if uniform else "inner") for _ in range(count + 1)]
        self.set("group.fuel" if uniform else "fuel", constant(I32, self.random.randint(3, 10)))
        self.do(f"br label %{blocks[0]}")
        for node, targets in enumerate(self.edges(count)):
            self.start(blocks[node])
            self.work()
            if uniform and self.random.random() < 0.4:
                self.graph(self.random.randint(2, 5), uniform=False)
            if uniform and self.random.random() < 0.4:
                self.publish()
            if may_return and node > 1 and self.random.random() < 0.1:
                self.finish()
                continue
            forward, *others = (blocks[target] for target in targets)
            self.leave(forward, others, uniform, backward=min(targets) <= node)
        self.start(blocks[count])


def generate(seed: int, allowed: Collection[str]) -> str:
    chooser = random.Random(seed)
    kinds = [kind for kind in KINDS if chooser.random() < 0.7 and kind in allowed]
    kernel = Graphs(chooser, kinds)
    outer = chooser.randint(2, 6) if "barrier" in kinds else 0
    if outer:
        kernel.graph(outer, uniform=True, may_return=True)
    kernel.graph(chooser.randint(2, 6) if outer else chooser.randint(5, 18), False, may_return=True)
    kernel.finish()
    order = list(kernel.blocks)[1:]
    chooser.shuffle(order)
    text = kernel.text(f"spir_kernel void @k({OUT}, {IN}) convergent", ["entry", *order])
    passes = f"-passes={chooser.choice(PIPELINES)}"
    in_ssa = run(llvm_tool("opt"), "-S", passes, stdin=(PRELUDE + text).encode()).decode()
    return f"; kinds: {' '.join(kinds)}\n{in_ssa}"
