"""Memory for a kernel to use, in every address space, and pointers into it."""

from __future__ import annotations

from dataclasses import replace

from . import ir
from .ir import CONSTANT, GENERIC, GLOBAL, I8, I32, I64, LOCAL, PRIVATE, Ptr, Type, Value
from .ir import constant, listed
from .scope import SHAPE, SLOTS, Pointer, Scope

OBJECT_BYTES = 32
OBJECT_ALIGN = 16
ELEMENTS: list[ir.Scalar] = [I8, ir.I16, I32, I32, I64, ir.FLOAT]
UNITS: list[Type] = [I8, I8, ir.I16, I32, ir.array(3, I8), I64]


def lowest_bit(number: int) -> int:
    return number & -number


def alloca(s: Scope, kind: Type, align: int = 0) -> Value:
    result = Value(Ptr(PRIVATE), s.name("%private"))
    line = f"{result.name} = alloca {kind}, align {align or ir.alignment(kind)}"
    if not s.in_loop and s.chance(0.2):
        s.do(line)
    else:
        s.blocks["entry"].insert(0, line)
    return result


def variable(s: Scope, space: int, form: str, contents: Value, align: int = 0) -> Value:
    result = Value(Ptr(space), s.module.name("g"))
    align = align or ir.alignment(contents.type)
    definition = f"internal addrspace({space}) {form} {contents}, align {align}"
    s.module.lines.append(f"{result.name} = {definition}")
    return result


def scratch(s: Scope, kind: Type, align: int = 0) -> Value:
    """Uninitialised private or local memory."""
    if s.in_kernel and s.chance(0.3, "local"):
        return variable(s, LOCAL, "global", Value(kind, "undef"), align)
    return alloca(s, kind, align)


def constant_space(s: Scope) -> int:
    return s.random.choice([PRIVATE, GLOBAL, CONSTANT, CONSTANT])


def new_object(s: Scope, space: int) -> Pointer:
    element = s.random.choice(ELEMENTS)
    contents = s.literal(ir.array(OBJECT_BYTES // ir.stride(element), element))
    typed = None if s.chance(0.6, "punning") else element
    if space in (GLOBAL, CONSTANT) or space == PRIVATE and s.chance(0.3, "constant"):
        writable = space != CONSTANT and s.chance(0.5, "mutable-global")
        value = variable(s, space, "global" if writable else "constant", contents, OBJECT_ALIGN)
        return Pointer(value, OBJECT_BYTES, OBJECT_ALIGN, writable, typed)
    if space == LOCAL:
        value = variable(s, LOCAL, "global", Value(contents.type, "undef"), OBJECT_ALIGN)
    else:
        value = alloca(s, contents.type, OBJECT_ALIGN)
    s.store(contents, value, OBJECT_ALIGN)
    return Pointer(value, OBJECT_BYTES, OBJECT_ALIGN, True, typed)


def buffer_part(s: Scope) -> Pointer:
    """Some of `in`, which is only read, or of `out` beyond its slots."""
    writable = s.chance(0.6)
    start = 4 * SLOTS + OBJECT_BYTES * s.random.randrange((SHAPE.size - 4 * SLOTS) // OBJECT_BYTES)
    value = s.gep(I32, s.out if writable else s.input, constant(I64, start // 4))
    room = min(2 * OBJECT_BYTES, SHAPE.size - start)
    return Pointer(value, room, OBJECT_ALIGN, writable, None if s.chance(0.7, "punning") else I32)


def new_pointer(s: Scope, space: int | None) -> Pointer:
    if space == GENERIC:
        return to_generic(s, pointer(s, s.random.choice(generic_spaces(s))))
    if space is None:
        space = CONSTANT if s.chance(0.15, "constant") else s.random.choice(generic_spaces(s))
    if space == GLOBAL and not s.chance(0.25, "constant"):
        return buffer_part(s)
    return new_object(s, space)


def generic_spaces(s: Scope) -> list[int]:
    return [PRIVATE, GLOBAL] + [LOCAL] * (s.in_kernel and "local" in s.module.kinds)


def space_of(p: Pointer) -> int:
    assert isinstance(p.value.type, Ptr)
    return p.value.type.space


def to_generic(s: Scope, p: Pointer) -> Pointer:
    return replace(p, value=s.cast("addrspacecast", p.value, Ptr(GENERIC)))


def pointer(s: Scope, space: int | None = None, writable: bool = False, room: int = 8) -> Pointer:
    """Mostly a recent one, so that what one statement makes of a pointer, the next one uses."""
    while True:
        fitting = [
            p
            for p in s.pointers
            if space in (None, space_of(p)) and p.writable >= writable and p.room >= room
        ]
        if fitting and (s.chance(0.75) or space == LOCAL and not s.in_kernel):
            return s.random.choice(fitting[-3:])
        s.pointers.append(new_pointer(s, space))


def partner(s: Scope, p: Pointer) -> Pointer:
    """A pointer of the same type, which may well point into another object."""
    return pointer(s, space_of(p), room=min(p.room, 8))


def either(value: Value, *choices: Pointer) -> Pointer:
    """What holds for a value that is one of the choices."""
    elements = {p.element for p in choices}
    return Pointer(
        value,
        min(p.room for p in choices),
        min(p.align for p in choices),
        all(p.writable for p in choices),
        elements.pop() if len(elements) == 1 else None,
    )


def advance(s: Scope, p: Pointer, room: int, unit: Type | None = None) -> Pointer:
    """A pointer further into the same object that can still reach `room` bytes."""
    unit = unit or p.element or s.random.choice(UNITS)
    size = ir.stride(unit)
    steps = s.random.randint(0, (p.room - room) // size)
    index = constant(s.random.choice([I64, I64, I32, I8]), steps)
    flags = s.random.choice(["", "inbounds", "inbounds nuw"])
    if s.chance(0.5):
        value = s.gep(unit, p.value, s.hide(index), flags=flags)
    elif p.value.name[0] == "@":
        value = Value(p.value.type, f"getelementptr {flags} ({listed(unit, p.value, index)})")
    elif s.chance(0.5):
        value = s.gep(I8, p.value, constant(I64, steps * size), flags=flags)
    else:
        value = s.gep(unit, p.value, index, flags=flags)
    return Pointer(
        value, p.room - steps * size, lowest_bit(p.align | steps * size), p.writable, p.element
    )


def dense_type(s: Scope, p: Pointer) -> Type:
    """A type without padding that the pointer can load or store."""
    while not p.element:
        kind = s.shaped(s.scalar_type())
        if not isinstance(kind, ir.Aggregate) and kind.bits % 8 == 0 and kind.bits <= 8 * p.room:
            return kind
    return p.element


def place(s: Scope, p: Pointer, kind: Type) -> tuple[Value, int]:
    """An address for a value of this type, and the alignment to claim: mostly the natural one."""
    natural = ir.Int(8 * min(ir.alignment(kind), 8))
    at = advance(s, p, ir.store_size(kind), None if p.element or s.chance(0.3) else natural)
    return at.value, min(at.align, ir.alignment(kind))


def read(s: Scope, p: Pointer) -> None:
    kind = dense_type(s, p)
    s.keep(s.tidy(s.load(kind, *place(s, p, kind))))


def write(s: Scope, p: Pointer) -> None:
    kind = dense_type(s, p)
    s.store(s.value(kind), *place(s, p, kind))


def use(s: Scope, p: Pointer) -> None:
    """Offers a pointer to later statements, and shows where it points."""
    s.pointers.append(p)
    read(s, p)
    if p.writable and s.chance(0.6):
        write(s, p)


def show_contents(s: Scope, p: Pointer) -> None:
    element = p.element or I32
    count = min(p.room // ir.stride(element), 8)
    contents = ir.array(count, element)
    align = min(p.align, ir.alignment(element))
    if isinstance(element, ir.Float):
        s.keep(s.tidy(s.load(ir.Vector(min(count, 4), element), p.value, align)))
    else:
        s.keep(s.load(contents, p.value, align))
