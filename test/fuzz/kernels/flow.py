"""Statements that branch, loop and call, carrying values and pointers of every type along."""

from __future__ import annotations

from dataclasses import replace

from . import ir
from .ir import I32, Value, constant, listed
from .objects import advance, alloca, either, partner, pointer, use
from .scope import Pointer, Scope

MAX_DEPTH = 2


def body(s: Scope) -> None:
    s.statements(s.random.randint(0, 1) if s.depth <= MAX_DEPTH else 0)


def arm(s: Scope, block: str, join: str, kind: ir.Type, p: Pointer) -> tuple[Value, Pointer, str]:
    """One way to the join. Returns what it brings there, and the block that it comes from."""
    with s.nested():
        s.start(block)
        body(s)
        brought = s.value(kind), partner(s, p) if "pointer" in s.module.kinds else p
        s.do(f"br label %{join}")
        return *brought, s.block


def meet(s: Scope, join: str, edges: list[tuple[Value, Pointer, str]]) -> None:
    s.start(join)
    value = s.phi([(value, block) for value, _, block in edges])
    if "pointer" in s.module.kinds:
        merged = s.phi([(p.value, block) for _, p, block in edges])
        use(s, either(merged, *(p for _, p, _ in edges)))
    s.keep(value)


def branch(s: Scope) -> None:
    kind, p = s.any_type(), pointer(s)
    blocks, join = [s.name("then"), s.name("else")], s.name("join")
    s.do(f"br {s.condition()}, label %{blocks[0]}, label %{blocks[1]}")
    if s.chance(0.3):
        blocks.append(s.name("unreached"))
    meet(s, join, [arm(s, block, join, kind, p) for block in blocks])


def switch(s: Scope) -> None:
    """Some cases go straight to the join, so that its phis name one block several times."""
    kind, p, selector = s.any_type(), pointer(s), s.int_type()
    arms, join = [s.name("case") for _ in range(s.random.randint(1, 3))], s.name("join")
    cases = sorted({constant(selector, s.bits(selector)).name for _ in range(5)})
    targets = [s.random.choice([*arms, join]) for _ in range(len(cases) + 1)]
    chosen = s.hide(Value(selector, s.random.choice(cases))) if s.chance(0.7) else s.value(selector)
    direct = [(s.value(kind), p, s.block)] * targets.count(join)
    table = " ".join(f"{selector} {case}, label %{to}" for case, to in zip(cases, targets))
    s.do(f"switch {chosen}, label %{targets[-1]} [{table}]")
    meet(s, join, direct + [arm(s, block, join, kind, p) for block in arms])


def loop(s: Scope) -> None:
    """Two values and two pointers swap places each time round, so phis must act together."""
    kind, p = s.any_type(), pointer(s)
    q = partner(s, p) if "pointer" in s.module.kinds else p
    starts = [constant(I32, 0), s.value(kind), s.value(kind), p.value, q.value]
    trips = s.number(I32, 4)
    before, header, after = s.block, s.name("loop"), s.name("after")
    s.do(f"br label %{header}")
    s.start(header)
    count, a, b, first, second = phis = [Value(v.type, s.name("%carried")) for v in starts]
    s.values += [a, b]
    was_in_loop, s.in_loop = s.in_loop, True
    s.depth += 1
    use(s, either(first, p, q))
    body(s)
    s.depth -= 1
    s.in_loop = was_in_loop
    following = a if s.chance(0.5) else s.value(kind)
    nexts = [s.binary("add", count, 1), b, following, second, first]
    s.do(f"br {s.binary('icmp ult', count, trips)}, label %{header}, label %{after}")
    s.blocks[header][:0] = [
        f"{phi.name} = phi {phi.type} [{start.name}, %{before}], [{then.name}, %{s.block}]"
        for phi, start, then in zip(phis, starts, nexts)
    ]
    s.start(after)
    s.keep(a)


def pointer_walk(s: Scope) -> None:
    """Sums integers from a pointer up to another."""
    p = pointer(s)
    unit = p.element if isinstance(p.element, ir.Int) else s.random.choice([ir.I8, ir.I16, I32])
    count = s.hide(constant(I32, s.random.randint(1, min(p.room // ir.stride(unit), 8))))
    end = s.gep(unit, p.value, count)
    before, block, after = s.block, s.name("walk"), s.name("after")
    following, total = Value(p.value.type, f"%{block}.next"), Value(unit, f"%{block}.total")
    s.do(f"br label %{block}")
    s.start(block)
    at = s.phi([(p.value, before), (following, block)])
    partial = s.phi([(constant(unit, 0), before), (total, block)])
    item = s.load(unit, at, min(p.align, ir.alignment(unit)))
    s.do(f"{total.name} = add {partial}, {item.name}")
    s.do(f"{following.name} = getelementptr inbounds {unit}, {at}, i64 1")
    more = s.binary(f"icmp {s.pick('ne ult')}", following, end)
    s.do(f"br {more}, label %{block}, label %{after}")
    s.start(after)
    s.keep(total)


def irreducible(s: Scope) -> None:
    """Two blocks that jump to each other, and each can be entered first."""
    kind = s.shaped(s.int_type())
    start, step, fuel = s.value(kind), s.value(kind), s.number(I32, 6)
    before, blocks, after = s.block, [s.name("left"), s.name("right")], s.name("after")
    s.do(f"br {s.condition()}, label %{blocks[0]}, label %{blocks[1]}")
    for block, other, operation in zip(blocks, reversed(blocks), ("add", "mul")):
        s.start(block)
        left = s.phi([(fuel, before), (Value(I32, f"%{other}.fuel"), other)])
        value = s.phi([(start, before), (Value(kind, f"%{other}.value"), other)])
        s.do(f"%{block}.fuel = sub {left}, 1")
        s.do(f"%{block}.value = {operation} {value}, {step.name}")
        s.do(f"br {s.binary('icmp sgt', left, 0)}, label %{other}, label %{after}")
    s.start(after)
    s.keep(s.phi([(Value(kind, f"%{block}.value"), block) for block in blocks]))


def dead_end(s: Scope) -> None:
    never, onward = s.name("never"), s.name("onward")
    s.do(f"br {s.binary('icmp ne', s.zero, 0)}, label %{never}, label %{onward}")
    s.start(never)
    ends = ["unreachable", "call void @llvm.trap()\n  unreachable", f"br label %{never}"]
    s.do(s.random.choice(ends))
    s.start(onward)


def trap(s: Scope) -> None:
    """Now and then ends the work-item, so that nothing after it may reach `out`."""
    stop, onward = s.name("stop"), s.name("onward")
    s.do(f"br {s.binary('icmp eq', s.number(I32, 4), 0)}, label %{stop}, label %{onward}")
    s.start(stop)
    action = s.random.choice(["call void @llvm.trap()", "call void @llvm.ubsantrap(i8 3)"])
    for _ in range(s.random.randint(0, 2)):
        name = s.module.name("fail")
        head = f"define internal spir_func void {name}() noinline noreturn"
        s.module.lines.append(f"{head} {{\n  {action}\n  unreachable\n}}")
        action = f"call spir_func void {name}()"
    s.do(action)
    s.do(s.random.choice(["unreachable", f"br label %{onward}"]))
    s.start(onward)


def trap_in_callee(s: Scope) -> None:
    callee = Scope(s.module, s.depth + 1)
    trap(callee)
    body(callee)
    result = callee.value(s.any_type())
    start = define(s, callee, result, ["i32 %unused"])
    s.keep(s.emit(result.type, f"{start}, i32 0)"))


def define(s: Scope, callee: Scope, result: Value, parameters: list[str]) -> str:
    """Ends the callee. Returns the start of a call to it, up to the arguments of its own."""
    callee.do(f"ret {result}")
    head = f"spir_func {result.type} {s.module.name('f')}({listed(s.out, s.input)}"
    attribute = s.random.choice(["", "", "noinline", "noinline optnone"])
    callee.finish(f"internal {head}, {listed(*parameters)}) {attribute}")
    return f"call {head}"


def call(s: Scope) -> None:
    parameters = [Value(s.any_type(), f"%p{i}") for i in range(s.random.randint(1, 3))]
    callee = Scope(s.module, s.depth + 1)
    for parameter in parameters:
        callee.keep(parameter)
    body(callee)
    result = callee.value(s.random.choice([parameters[0].type, s.any_type()]))
    start = define(s, callee, result, [str(parameter) for parameter in parameters])
    for _ in range(s.random.randint(1, 2)):
        s.keep(s.emit(result.type, f"{start}, {listed(*(s.value(p.type) for p in parameters))})"))


def call_with_pointers(s: Scope) -> None:
    """The callee uses two pointers and returns one. It is called with them both ways round."""
    p = pointer(s)
    q = partner(s, p)
    callee = Scope(s.module, s.depth + 1)
    a, b = (either(Value(p.value.type, name), p, q) for name in ("%a", "%b"))
    use(callee, a)
    chosen = either(callee.select(callee.condition(), a.value, b.value), a, b)
    result = advance(callee, chosen if s.chance(0.5) else b, 8)
    start = define(s, callee, result.value, [str(a.value), str(b.value)])
    for x, y in [(p, q), (q, p)][: s.random.randint(1, 2)]:
        use(s, replace(result, value=s.emit(p.value.type, f"{start}, {x.value}, {y.value})")))


def call_by_value(s: Scope) -> None:
    """The callee overwrites its copy, which the caller must not see."""
    kind = s.aggregate_type()
    marked = f"ptr byval({kind}) align {ir.alignment(kind)}"
    callee, copy = Scope(s.module, s.depth + 1), Value(ir.Ptr(ir.PRIVATE), "%copy")
    result = callee.load(kind, copy)
    callee.store(callee.value(kind), copy)
    start = define(s, callee, result, [f"{marked} {copy.name}"])
    original = alloca(s, kind)
    s.store(s.value(kind), original)
    s.keep(s.emit(kind, f"{start}, {marked} {original.name})"))
    s.keep(s.load(kind, original))


STATEMENTS = {
    "branch": [branch, switch],
    "loop": [loop],
    "pointer-walk": [pointer_walk],
    "irreducible": [irreducible],
    "dead-end": [dead_end],
    "trap": [trap, trap_in_callee],
    "call": [call, call_by_value],
    "pointer-call": [call_with_pointers],
}
