"""Statements on integers of any width, and on vectors of them."""

from __future__ import annotations

from . import ir
from .ir import Int, Value, like, scalar_of
from .scope import Scope


def operands(s: Scope) -> tuple[Value, Value]:
    kind = s.shaped(s.int_type())
    return s.value(kind), s.value(kind)


def shift_amount(s: Scope, value: Value) -> Value:
    bits = scalar_of(value.type).bits
    low = s.binary("and", value, (1 << (bits - 1).bit_length()) - 1)
    return s.select(s.binary("icmp ult", low, bits), low, s.random.randrange(bits))


def arithmetic(s: Scope) -> None:
    """Several operations in a row, so that one sees the high bits that another left."""
    a, b = operands(s)
    for _ in range(s.random.randint(1, 3)):
        operation = s.pick("add sub mul mul and or xor shl lshr ashr")
        a = s.binary(operation, a, shift_amount(s, b) if "sh" in operation else b)
        b = s.value(a.type)
    s.keep(a)


def division(s: Scope) -> None:
    a, b = operands(s)
    operation = s.pick("udiv urem sdiv srem")
    b = s.select(s.binary("icmp ne", b, 0), b, s.random.choice([1, 3, 7, -5]))
    if operation[0] == "s":
        not_least = s.binary("icmp ne", a, 1 << scalar_of(a.type).bits - 1)
        a = s.select(s.binary("or", not_least, s.binary("icmp ne", b, -1)), a, 0)
    s.keep(s.binary(operation, a, b))


def comparison(s: Scope) -> None:
    a, b = operands(s)
    predicate = s.pick("eq ne ult ule ugt uge slt sle sgt sge")
    result = s.binary(f"icmp {predicate}", s.binary(s.pick("add sub xor"), a, b), a)
    s.keep(s.select(result, a, b) if s.chance(0.4) else result)


def conversion(s: Scope) -> None:
    a, b = operands(s)
    kind = like(a.type, s.int_type())
    s.keep(s.resize(s.binary("add", a, b), kind, s.pick("zext sext")))


def wrap_flags(s: Scope) -> None:
    a, b = operands(s)
    double = like(a.type, Int(2 * scalar_of(a.type).bits))
    if scalar_of(double).bits > 64 and not s.chance(0.5, "wide-int"):
        s.keep(s.binary("or disjoint", s.binary("and", a, 0x55), s.binary("and", b, ~0x55)))
        return
    extension, flag = s.random.choice([("zext", "nuw"), ("sext", "nsw")])
    a, b = (s.resize(value, double, extension) for value in (a, b))
    s.keep(s.binary(f"{s.pick('add mul')} {flag}", a, b))


def bit_intrinsic(s: Scope) -> None:
    a, b = operands(s)
    swaps = " bswap bswap" if scalar_of(a.type).bits % 16 == 0 else ""
    name = s.pick("ctpop bitreverse ctlz cttz abs fshl fshr" + swaps)
    more: list[object] = []
    if name in ("ctlz", "cttz", "abs"):
        more = ["i1 false"]
    elif name in ("fshl", "fshr"):
        more = [b, s.value(a.type)]
    s.keep(s.intrinsic(a.type, name, a, *more))


def ordering_intrinsic(s: Scope) -> None:
    a, b = operands(s)
    name = s.pick("smin smax umin umax scmp ucmp")
    result = like(a.type, Int(max(2, s.int_type().bits))) if "cmp" in name else a.type
    s.keep(s.intrinsic(result, name, a, b))


def saturation(s: Scope) -> None:
    a, b = operands(s)
    name = s.pick("sadd uadd ssub usub sshl ushl")
    s.keep(s.intrinsic(a.type, f"{name}.sat", a, shift_amount(s, b) if "shl" in name else b))


def overflow(s: Scope) -> None:
    a, b = operands(s)
    name = s.pick("sadd uadd ssub usub smul umul")
    s.keep(s.intrinsic(ir.struct(a.type, like(a.type, ir.I1)), f"{name}.with.overflow", a, b))


def freezing(s: Scope) -> None:
    kind = s.any_type()
    s.keep(s.emit(kind, f"freeze {s.value(kind)}"))
    # Whatever a frozen value is, it is the same at each use.
    a, _ = operands(s)
    frozen = s.emit(a.type, f"freeze {a.type} {s.pick('undef poison')}")
    s.keep(s.binary("sub", s.binary("add", a, frozen), frozen))


def hint(s: Scope) -> None:
    kind = s.int_type()
    s.do(f"call void @llvm.assume({s.binary('icmp eq', s.zero, 0)})")
    s.do(f"call void @llvm.{s.pick('donothing sideeffect')}()")
    s.keep(s.intrinsic(kind, "expect", s.value(kind), s.literal(kind)))


STATEMENTS = {
    "integer": [arithmetic, arithmetic, comparison, conversion, wrap_flags],
    "division": [division],
    "integer-intrinsic": [bit_intrinsic, bit_intrinsic, ordering_intrinsic, saturation, overflow],
    "freeze": [freezing],
    "hint": [hint],
}
