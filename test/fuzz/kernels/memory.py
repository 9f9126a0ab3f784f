"""Statements that load, store and copy."""

from __future__ import annotations

from harness.toolchain import LLVM_MAJOR

from . import ir
from .ir import I8, I32, I64, Aggregate, Int, Value, Vector, constant, listed
from .objects import advance, constant_space, place, pointer, read, scratch, show_contents
from .objects import space_of, variable, write
from .scope import Pointer, Scope

LOADED_ORDERS = "monotonic acquire seq_cst"
ORDERS = "monotonic acquire release acq_rel seq_cst"
# Before LLVM 22, lifetime markers take a size, and masked accesses an alignment.
OLD_SIGNATURES = LLVM_MAJOR < 22


def access(s: Scope) -> None:
    p = pointer(s)
    if p.writable:
        write(s, p)
    read(s, p)


def padded_value(s: Scope) -> None:
    """A value that may not fill its last byte goes through memory, and leaves the next alone."""
    kind = s.shaped(ir.I1 if s.chance(0.3) else s.int_type())
    size = ir.store_size(kind)
    if size > 32:
        return
    at = advance(s, pointer(s, writable=True, room=size), size, I8)
    s.store(s.value(kind), at.value, at.align)
    s.keep(s.load(kind, at.value, at.align))
    s.store(s.value(I8), s.gep(I8, at.value, constant(I64, size - 1)))


def member_address(s: Scope, base: Value, kind: Aggregate) -> tuple[Value, ir.Type, int]:
    """The address, type and alignment of a random scalar or vector inside the aggregate."""
    path, leaf = s.random.choice(ir.leaves(kind))
    indices = [constant(I64, 0)]
    packed = False
    part: ir.Type = kind
    for index in path:
        assert isinstance(part, Aggregate)
        dynamic = part.form == "array" and s.chance(0.6)
        indices.append(s.hide(constant(I32, index)) if dynamic else constant(I32, index))
        packed |= part.form == "packed"
        part = part.members[index]
    return s.gep(kind, base, *indices, flags="inbounds"), leaf, 1 if packed else 0


def aggregate_variable(s: Scope) -> None:
    kind = s.aggregate_type()
    base = scratch(s, kind)
    marked = base.name[0] == "%" and s.chance(0.4)
    size = "i64 -1, " if OLD_SIGNATURES else ""
    if marked:
        s.do(f"call void @llvm.lifetime.start({size}{base})")
    s.store(s.value(kind), base)
    address, leaf, align = member_address(s, base, kind)
    s.store(s.value(leaf), address, align)
    address, leaf, align = member_address(s, base, kind)
    s.keep(s.load(leaf, address, align))
    s.keep(s.load(kind, base))
    if marked:
        s.do(f"call void @llvm.lifetime.end({size}{base})")


def aggregate_constant(s: Scope) -> None:
    kind = s.aggregate_type()
    base = variable(s, constant_space(s), "constant", s.literal(kind))
    if s.chance(0.2):
        s.module.used.append(base)
    if s.chance(0.3):
        alias = s.module.name("alias")
        s.module.lines.append(f"{alias} = internal alias {kind}, {base}")
        base = Value(base.type, alias)
    address, leaf, align = member_address(s, base, kind)
    s.keep(s.load(leaf, address, align))


def layout(s: Scope) -> None:
    """Reads `in` as an aggregate, which shows where each member lies."""
    kind = s.aggregate_type()
    address, leaf, align = member_address(s, s.input, kind)
    if is_whole(leaf):
        s.keep(s.tidy(s.load(leaf, address, align)))
    if all(is_whole(leaf) for _, leaf in ir.leaves(kind)):
        path, leaf = ir.leaves(kind)[-1]
        s.keep(s.tidy(s.member(s.load(kind, s.input), leaf, *path)))


def is_whole(leaf: ir.Type) -> bool:
    return ir.scalar_of(leaf).bits % 8 == 0


def aligned(p: Pointer) -> str:
    return f"{p.value.type} align {p.align} {p.value.name}"


def bulk(s: Scope) -> None:
    whole = pointer(s, writable=True)
    source = whole if s.chance(0.4) else pointer(s)
    size = s.random.randint(0, min(whole.room, source.room))
    length = constant(s.random.choice([I32, I64]), size)
    suffix = ""
    if s.chance(0.4):
        length = s.hide(length)
    elif s.chance(0.2):
        suffix = ".inline"
    target = aligned(advance(s, whole, size))
    if s.chance(0.35):
        name, operand = f"memset{suffix}", str(s.value(I8))
    else:
        spaces = {space_of(source), space_of(whole)}
        apart = not source.writable and source.value.name[0] == "@"
        apart |= len(spaces) == 2 and ir.GENERIC not in spaces
        name, operand = f"memcpy{suffix}" if apart else "memmove", aligned(advance(s, source, size))
    s.do(f"call void @llvm.{name}({listed(target, operand, length)}, i1 false)")
    show_contents(s, whole)


def masked(s: Scope) -> None:
    kind = Vector(s.random.choice([2, 3, 4, 5, 8]), s.random.choice([I8, ir.I16, I32]))
    p = pointer(s, room=ir.store_size(kind))
    align = min(p.align, ir.alignment(kind.element))
    mask = s.value(ir.like(kind, ir.I1))
    packing = [("expandload", "compressstore")] if space_of(p) == ir.PRIVATE else []
    load, store = s.random.choice([("load", "store"), ("gather", "scatter"), *packing])
    address = p.value
    if load == "gather":
        order = s.random.sample(range(kind.count), kind.count)
        indices = Value(ir.like(kind, I32), f"<{listed(*(constant(I32, i) for i in order))}>")
        operands = listed(kind.element, p.value, s.hide(indices))
        address = s.emit(ir.like(kind, ir.Ptr(space_of(p))), f"getelementptr {operands}")
    at = f"{address.type} align {align} {address.name}"
    if OLD_SIGNATURES and load != "expandload":
        at = f"{address}, i32 {align}"
    s.keep(s.intrinsic(kind, f"masked.{load}", at, mask, s.value(kind)))
    if p.writable:
        s.do(f"call void @llvm.masked.{store}({listed(s.value(kind), at, mask)})")
        show_contents(s, p)


def atomic_address(s: Scope, kind: Int | ir.Float) -> Value | None:
    space = ir.LOCAL if s.in_kernel and s.chance(0.4, "local") else ir.GLOBAL
    p = pointer(s, space, writable=True)
    if p.align < ir.alignment(kind):
        return None
    return advance(s, p, ir.stride(kind), kind).value


def ordered(s: Scope, orders: str = ORDERS) -> str:
    scope = s.random.choice(["", "", 'syncscope("workgroup") ', 'syncscope("device") '])
    return scope + s.pick(orders)


def integer_atomic(s: Scope, kind: Int) -> None:
    address = atomic_address(s, kind)
    if not address:
        return
    align = f"align {ir.alignment(kind)}"
    first = s.value(kind)
    s.do(f"store atomic {first}, {address} {ordered(s, 'monotonic release seq_cst')}, {align}")
    if s.chance(0.25):
        operands = listed(address, first if s.chance(0.5) else s.value(kind), s.value(kind))
        orders = f"{ordered(s)} {s.pick(LOADED_ORDERS)}"
        s.keep(s.emit(ir.struct(kind, ir.I1), f"cmpxchg {operands} {orders}"))
    else:
        operation = s.pick(
            "xchg add sub and nand or xor max min umax umin uinc_wrap udec_wrap usub_cond usub_sat"
        )
        s.keep(s.emit(kind, f"atomicrmw {operation} {address}, {s.value(kind)} {ordered(s)}"))
    if s.chance(0.3):
        s.do(f"fence {ordered(s, 'acquire release acq_rel seq_cst')}")
    s.keep(s.emit(kind, f"load atomic {kind}, {address} {ordered(s, LOADED_ORDERS)}, {align}"))


def float_atomic(s: Scope) -> None:
    kind = s.random.choice([ir.FLOAT, ir.DOUBLE])
    address = atomic_address(s, kind)
    if not address:
        return
    s.store(s.value(kind), address)
    operation = s.pick("xchg fadd fsub fmax fmin fmaximum fminimum")
    s.keep(s.emit(kind, f"atomicrmw {operation} {address}, {s.value(kind)} {ordered(s)}"))
    s.store(s.tidy(s.load(kind, address), signed_zero=operation not in ("fmax", "fmin")), address)
    s.keep(s.load(kind, address))


def volatile(s: Scope) -> None:
    p = pointer(s)
    kind = p.element or I32
    address, align = place(s, p, kind)
    if p.writable:
        s.do(f"store volatile {s.value(kind)}, {address}, align {align}")
    s.keep(s.tidy(s.emit(kind, f"load volatile {kind}, {address}, align {align}")))


STATEMENTS = {
    "memory": [access, access, aggregate_variable, volatile],
    "punning": [access, padded_value, layout],
    "constant": [aggregate_constant],
    "bulk-memory": [bulk],
    "masked-memory": [masked],
    "atomic": [lambda s: integer_atomic(s, I32)],
    "narrow-atomic": [lambda s: integer_atomic(s, s.random.choice([I8, ir.I16]))],
    "wide-atomic": [lambda s: integer_atomic(s, I64)],
    "float-atomic": [float_atomic],
}
