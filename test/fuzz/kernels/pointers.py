"""Statements that treat pointers as values. None of them shows an address."""

from __future__ import annotations

from dataclasses import replace

from . import ir
from .ir import I8, I32, I64, Value, constant, listed
from .objects import OBJECT_ALIGN, OBJECT_BYTES, advance, alloca, constant_space, either
from .objects import lowest_bit, new_object, partner, pointer, scratch, space_of, to_generic, use
from .objects import variable
from .scope import Scope


def choice(s: Scope) -> None:
    first = advance(s, pointer(s), 8)
    second = partner(s, first)
    use(s, either(s.select(s.condition(), first.value, second.value), first, second))


def negative_index(s: Scope) -> None:
    p = pointer(s)
    unit = p.element or I8
    count = p.room // ir.stride(unit)
    end = s.gep(unit, p.value, constant(I64, count))
    back = s.hide(constant(s.random.choice([I8, I32, I64]), -count))
    use(s, replace(p, value=s.gep(unit, end, back, flags="inbounds")))


def comparison(s: Scope) -> None:
    p = pointer(s)
    a, b = advance(s, p, 1), advance(s, p, 1)
    s.keep(s.binary(f"icmp {s.pick('eq ne ult ule ugt uge')}", a.value, b.value))
    s.keep(s.binary(f"icmp {s.pick('eq ne')}", a.value, partner(s, p).value))


def difference(s: Scope) -> None:
    p = pointer(s)
    kind = s.random.choice([I32, I64])
    a, b = (s.cast("ptrtoint", advance(s, p, 0).value, kind) for _ in range(2))
    s.keep(s.binary("sub", a, b))


def null(s: Scope) -> None:
    p = pointer(s)
    nothing = Value(p.value.type, "null")
    maybe = s.select(s.condition(), p.value, nothing)
    present = s.binary("icmp ne", maybe, nothing)
    s.keep(present)
    other = partner(s, p)
    use(s, either(s.select(present, maybe, other.value), p, other))


def generic(s: Scope) -> None:
    p = pointer(s)
    if space_of(p) == ir.CONSTANT:
        return
    moved = advance(s, to_generic(s, p), 8)
    if s.chance(0.3):
        moved = replace(moved, value=s.cast("addrspacecast", moved.value, p.value.type))
    use(s, moved)


def stored_pointers(s: Scope) -> None:
    """Two pointers in an array, in a struct, in private or local memory."""
    first = pointer(s)
    second = partner(s, first)
    kind = ir.struct(s.int_type(), ir.array(2, first.value.type))
    holder = scratch(s, kind)

    def slot(index: Value) -> Value:
        return s.gep(kind, holder, constant(I32, 0), constant(I32, 1), index)

    if s.chance(0.5):
        half = s.emit(kind, f"insertvalue {kind} zeroinitializer, {first.value}, 1, 0")
        s.store(s.emit(kind, f"insertvalue {half}, {second.value}, 1, 1"), holder)
    else:
        s.store(first.value, slot(constant(I32, 0)))
        s.store(second.value, slot(constant(I32, 1)))
    if s.chance(0.3):
        original, holder = holder, scratch(s, kind)
        s.do(f"call void @llvm.memcpy({holder}, {original}, i64 {ir.stride(kind)}, i1 false)")
    use(s, either(s.load(first.value.type, slot(s.number(I32, 2))), first, second))


def pointer_to_pointer(s: Scope) -> None:
    """As clang keeps variables at -O0."""
    p = pointer(s)
    value = p.value
    kinds = []
    for _ in range(s.random.randint(1, 3)):
        kinds.append(value.type)
        holder = scratch(s, value.type)
        s.store(value, holder)
        value = holder
    for kind in reversed(kinds):
        value = s.load(kind, value)
    use(s, replace(p, value=value))


def constant_table(s: Scope) -> None:
    targets = []
    for _ in range(s.random.randint(1, 3)):
        p = new_object(s, ir.CONSTANT)
        offset = 8 * s.random.randrange(3)
        text = f"getelementptr ({listed(I8, p.value, constant(I64, offset))})"
        at = Value(p.value.type, text)
        targets.append(replace(p, value=at, room=p.room - offset, align=8))
    kind = ir.array(len(targets), ir.Ptr(ir.CONSTANT))
    contents = Value(kind, kind.enclose([str(p.value) for p in targets]))
    table = variable(s, constant_space(s), "constant", contents)
    slot = s.gep(kind, table, constant(I64, 0), s.number(I64, len(targets)))
    use(s, either(s.load(ir.Ptr(ir.CONSTANT), slot), *targets))


def constant_expression(s: Scope) -> None:
    p = new_object(s, s.random.choice([ir.GLOBAL, ir.CONSTANT]))
    inner = f"{p.value.type} getelementptr (i8, {p.value}, i64 {s.random.randrange(OBJECT_BYTES)})"
    distance = f"sub (i64 ptrtoint ({inner} to i64), i64 ptrtoint ({p.value} to i64))"
    s.keep(s.binary("add", s.value(I64), Value(I64, distance)))
    if space_of(p) == ir.GLOBAL and "generic" in s.module.kinds:
        kind = ir.Ptr(ir.GENERIC)
        use(s, replace(p, value=Value(kind, f"addrspacecast ({p.value} to {kind})")))


def pointer_vector(s: Scope) -> None:
    first = pointer(s)
    second = partner(s, first)
    both = either(first.value, first, second)
    unit = both.element or I8
    kind = ir.Vector(s.random.choice([2, 3, 4, 5]), ir.Ptr(space_of(first)))
    bases = s.emit(kind, f"insertelement {s.splat(first.value, kind)}, {second.value}, i32 1")
    steps = [s.random.randint(0, (both.room - 8) // ir.stride(unit)) for _ in range(kind.count)]
    indices = Value(ir.like(kind, I64), f"<{listed(*(constant(I64, n) for n in steps))}>")
    moved = s.gep(unit, bases, s.hide(indices))
    s.keep(s.binary("icmp eq", moved, bases))
    room = both.room - max(steps) * ir.stride(unit)
    align = min(both.align, ir.stride(unit))
    use(s, replace(both, value=s.lane(moved, s.number(I32, kind.count)), room=room, align=align))


def pointer_mask(s: Scope) -> None:
    p = pointer(s, room=OBJECT_BYTES)
    if p.align < OBJECT_ALIGN:
        return
    offset, unit = s.random.randrange(OBJECT_BYTES - 8), s.random.choice([8, 16])
    inside = s.gep(I8, p.value, s.hide(constant(I64, offset)))
    value = s.intrinsic(p.value.type, "ptrmask", inside, constant(I64, -unit))
    offset &= -unit
    use(s, replace(p, value=value, room=p.room - offset, align=lowest_bit(p.align | offset)))


def address_in_global_memory(s: Scope) -> None:
    """An address goes through `out`, as a pointer or as an integer, and is then wiped."""
    p, holder = pointer(s, ir.GLOBAL), pointer(s, ir.GLOBAL, writable=True)
    if holder.align < 8:
        return
    s.store(s.cast("ptrtoint", p.value, I64) if s.chance(0.3) else p.value, holder.value)
    if s.chance(0.3):
        value = s.cast("inttoptr", s.load(I64, holder.value), p.value.type)
    else:
        value = s.load(p.value.type, holder.value)
    s.store(constant(I64, 0), holder.value)
    use(s, replace(p, value=value))


def linked_list(s: Scope) -> None:
    """Private nodes in a ring, followed for a few steps from one of them."""
    link = ir.Ptr(ir.PRIVATE)
    payload = s.int_type()
    kind = ir.struct(payload, link)
    nodes = [alloca(s, kind) for _ in range(s.random.randint(1, 3))]
    fields = constant(I32, 0), constant(I32, 1)
    for node, following in zip(nodes, nodes[1:] + nodes[:1]):
        s.store(s.value(payload), node)
        s.store(following, s.gep(kind, node, *fields))
    node = s.select(s.condition(), nodes[0], nodes[-1])
    for _ in range(s.random.randint(1, 3)):
        node = s.load(link, s.gep(kind, node, *fields))
    s.keep(s.load(payload, node))


def pointer_in_aggregate(s: Scope) -> None:
    p = pointer(s)
    q = partner(s, p)
    kind = ir.struct(p.value.type, I32)
    first, second = (
        s.emit(kind, f"insertvalue {kind} {{{p.value.type} null, {s.literal(I32)}}}, {x.value}, 0")
        for x in (p, q)
    )
    chosen = s.select(s.condition(), first, second)
    s.keep(s.member(chosen, I32, 1))
    use(s, either(s.member(chosen, p.value.type, 0), p, q))


STATEMENTS = {
    "pointer": [choice, choice, negative_index, null],
    "pointer-comparison": [comparison, difference],
    "generic": [generic],
    "stored-pointer": [stored_pointers, pointer_to_pointer, linked_list, pointer_in_aggregate],
    "device-address": [address_in_global_memory],
    "constant-pointer": [constant_table, constant_expression],
    "pointer-vector": [pointer_vector],
    "pointer-mask": [pointer_mask],
}
