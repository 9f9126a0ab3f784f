"""Statements on floating-point numbers whose results are exactly specified."""

from __future__ import annotations

from . import ir
from .ir import I32, Int, Value, float_of, like
from .scope import Scope

NAN_CLASSES = 3


def operands(s: Scope) -> tuple[Value, Value]:
    kind = s.shaped(s.float_type())
    return s.value(kind), s.value(kind)


def is_below(s: Scope, value: Value, exponent: int) -> Value:
    """Whether the magnitude is below 2 ** exponent."""
    kind = float_of(value.type)
    size = s.binary("and", s.cast("bitcast", value, ir.as_integers(value.type)), kind.sign - 1)
    return s.binary("icmp ult", size, kind.power_of_two(exponent))


def below(s: Scope, value: Value, exponent: int) -> Value:
    """The value where its magnitude is below 2 ** exponent, and elsewhere zero."""
    return s.select(is_below(s, value, exponent), value, 0)


def arithmetic(s: Scope) -> None:
    a, b = operands(s)
    if s.chance(0.15):
        a = s.emit(a.type, f"fneg {a}")
    s.keep(s.tidy(s.binary(s.pick("fadd fsub fmul"), a, b)))


def uncontracted(s: Scope) -> None:
    """The rounding error of a product, which is zero unless a driver fuses the operations."""
    a, b = operands(s)
    product = s.tidy(s.binary("fmul", a, b))
    again = s.binary("fmul", s.emit(a.type, f"fneg {a}"), b)
    s.keep(s.tidy(s.binary("fadd", again, product), signed_zero=False))


def correctly_rounded(s: Scope) -> None:
    """Vulkan does not promise these results, though OpenCL on a processor gives them."""
    a, b = operands(s)
    name = s.pick("fdiv frem sqrt" + (" fma" if float_of(a.type).bits > 16 else ""))
    if name in ("fdiv", "frem"):
        s.keep(s.tidy(s.binary(name, a, b)))
    else:
        more = [b, s.value(a.type)] if name == "fma" else []
        s.keep(s.tidy(s.intrinsic(a.type, name, a, *more)))


def comparison(s: Scope) -> None:
    a, b = operands(s)
    predicate = s.pick("oeq ogt oge olt ole one ord ueq ugt uge ult ule une uno true false")
    result = s.binary(f"fcmp {predicate}", a, b)
    s.keep(s.select(result, a, b) if s.chance(0.3) else result)


def change_precision(s: Scope) -> None:
    a, _ = operands(s)
    source, target = float_of(a.type), s.float_type()
    if ir.BFLOAT in (source, target) or source.bits == target.bits:
        target = ir.FLOAT if source != ir.FLOAT else target
    operation = "fpext" if target.bits > source.bits else "fptrunc"
    s.keep(s.tidy(s.cast(operation, a, like(a.type, target))))


def from_integer(s: Scope) -> None:
    target = s.float_type()
    # LLVM's own code rounds a longer integer twice on the way to a bfloat.
    source = s.shaped(s.random.choice([ir.I8, ir.I16]) if target == ir.BFLOAT else s.int_type())
    # Beyond 128 bits it also fails to overflow to infinity.
    target = ir.DOUBLE if ir.scalar_of(source).bits > 128 else target
    s.keep(s.cast(s.pick("sitofp uitofp"), s.value(source), like(source, target)))


def to_integer(s: Scope) -> None:
    target = s.shaped(s.int_type())
    value = s.value(like(target, s.float_type()))
    name = s.pick("fptosi fptoui")
    if s.chance(0.5, "float-intrinsic"):
        s.keep(s.intrinsic(target, f"{name}.sat", value))
        return
    bits = ir.scalar_of(target).bits
    if name == "fptoui":
        value = s.intrinsic(value.type, "fabs", value)
    s.keep(s.cast(name, below(s, value, bits - (name == "fptosi")), target))


def integer_round_trip(s: Scope) -> None:
    """Nothing stands between the conversions, so a driver that is free to drop the pair will."""
    middle = s.random.choice([ir.FLOAT, s.float_type()])
    bits = 16 if middle.bits == 16 else s.random.choice([middle.bits, 64])
    value = s.value(s.shaped(Int(bits)))
    sign = s.pick("s u")
    # With the top bit spare, a number that rounds upward still fits.
    value = s.binary("ashr" if sign == "s" else "lshr", value, 1)
    real = s.cast(f"{sign}itofp", value, like(value.type, middle))
    s.keep(s.cast(f"fpto{sign}i", real, value.type))


def float_round_trip(s: Scope) -> None:
    """To a narrower type or an integer and back, and perhaps what that lost."""
    wide = s.random.choice([kind for kind in (ir.FLOAT, s.float_type()) if kind.bits > 16])
    value = s.value(s.shaped(wide))
    if s.chance(0.3):
        value = below(s, value, 31)
        back = s.cast("sitofp", s.cast("fptosi", value, like(value.type, I32)), value.type)
    else:
        narrow = ir.HALF if wide == ir.FLOAT else s.random.choice([ir.FLOAT, ir.HALF])
        # A device may flush what is subnormal in the narrow type.
        is_tiny = is_below(s, value, -14 if narrow == ir.HALF else -126)
        value = s.select(is_tiny, ir.constant(value.type, 0), value)
        back = s.cast("fpext", s.cast("fptrunc", value, like(value.type, narrow)), value.type)
    s.keep(s.tidy(s.binary("fsub", value, back) if s.chance(0.4) else back))


def rounding(s: Scope) -> None:
    a, _ = operands(s)
    name = s.pick("floor ceil trunc rint nearbyint round roundeven fabs canonicalize")
    s.keep(s.tidy(s.intrinsic(a.type, name, a)))


def round_to_integer(s: Scope) -> None:
    value = below(s, s.value(s.random.choice([ir.FLOAT, ir.DOUBLE])), 30)
    name = s.pick("lround llround lrint llrint")
    s.keep(s.intrinsic(Int(64 if name[1] == "l" else s.random.choice([32, 64])), name, value))


def extremum(s: Scope) -> None:
    a, b = operands(s)
    name = s.pick("minnum maxnum minimum maximum minimumnum maximumnum copysign")
    if name in ("minimum", "maximum") and a.type == ir.HALF:
        # lli can fail to compile these on one half.
        a, b = (s.splat(value, ir.Vector(2, ir.HALF)) for value in (a, b))
    s.keep(s.tidy(s.intrinsic(a.type, name, a, b), signed_zero=name not in ("minnum", "maxnum")))


def classification(s: Scope) -> None:
    a, _ = operands(s)
    classes = s.random.getrandbits(10) & ~NAN_CLASSES | s.random.choice([0, NAN_CLASSES])
    s.keep(s.intrinsic(like(a.type, ir.I1), "is.fpclass", a, f"i32 {classes}"))


def decomposition(s: Scope) -> None:
    a, _ = operands(s)
    exponents = like(a.type, I32)
    name = s.pick("ldexp frexp" + (" modf" if float_of(a.type) != ir.HALF else ""))  # lli lacks it
    if name == "ldexp":
        exponent = s.binary("ashr", s.value(exponents), s.random.choice([0, 23, 27, 29]))
        s.keep(s.tidy(s.intrinsic(a.type, name, a, exponent)))
        return
    # The exponent of an infinity or a NaN is unspecified.
    a, second = (below(s, a, 2048), exponents) if name == "frexp" else (a, a.type)
    pair = s.intrinsic(ir.struct(a.type, second), name, a)
    s.keep(s.tidy(s.member(pair, a.type, 0)))
    s.keep(s.tidy(s.member(pair, second, 1)))


STATEMENTS = {
    "float": [arithmetic, arithmetic, uncontracted, comparison],
    "float-conversion": [change_precision, from_integer, to_integer],
    "round-trip": [integer_round_trip, float_round_trip],
    "float-intrinsic": [rounding, round_to_integer, extremum, classification, decomposition],
    "correctly-rounded": [correctly_rounded],
}
