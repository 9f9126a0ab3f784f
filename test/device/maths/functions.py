"""What is measured: an OpenCL C expression, its exact value and the error that it may have.

The limits are from the OpenCL C specification, "Relative Error as ULPs", for the full profile.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from .inputs import Input
from .mpfr import CLOSE, DOUBLE, EXACT, FLOAT, FORMATS, HALF, MODES, Format, Number

# An int stands for an integer result, and None for one that OpenCL leaves open.
Reference = Callable[[Input], Number | float | int | None]


@dataclass
class Function:
    name: str
    code: str  # may use an Input's fields, the type T, and the variables `T t; int i; half h;`
    reference: Reference
    limit: float = 0  # in ULP; 0 is correctly rounded
    result: Format | None = None  # when it is not T
    mode: str = "rte"
    keeps_subnormals: bool = False  # on any device


LIMITS = {
    2: "cbrt log1p rsqrt",
    3: "exp exp2 exp10 expm1 log log2 log10",
    4: "acos acosh asin asinh cos cosh cospi hypot sin sinh sinpi",
    5: "acospi asinpi atan atanh atanpi tan tanh",
    6: "atan2 atan2pi tanpi",
    16: "erf erfc pow pown powr rootn tgamma",
    0: "ceil copysign fabs fdim floor fma fmod ldexp remainder rint round trunc",
}
ARGUMENTS = {
    **dict.fromkeys("atan2 atan2pi copysign fdim fmod hypot pow powr remainder".split(), "xy"),
    **dict.fromkeys("ldexp pown rootn".split(), "xn"),
    "fma": "xyz",
}
MPFR_NAMES = {
    **{name: f"rint_{name}" for name in ("ceil", "floor", "round", "trunc")},
    **{"fabs": "abs", "fdim": "dim", "ldexp": "mul_2si", "pown": "pow_si", "rootn": "rootn_si"},
    **{"rsqrt": "rec_sqrt", "tgamma": "gamma"},
}
INT_MIN, INT_MAX = -(2**31), 2**31 - 1


def plain(name: str, limit: float, prefix: str = "") -> Function:
    letters = ARGUMENTS.get(name, "x")
    calculator = CLOSE if limit else EXACT
    compute: Callable[..., Number] = getattr(calculator, MPFR_NAMES.get(name, name))

    def reference(a: Input) -> Number | float | None:
        if name == "rsqrt" and a.x == 0:  # MPFR loses the sign
            return math.copysign(math.inf, a.x)
        if name == "powr" and a.x == 1 and math.isnan(a.y):  # MPFR gives 1
            return math.nan
        if name == "copysign" and math.isnan(a.y):
            return None
        if prefix and name in ("sin", "cos", "tan") and abs(a.x) > 2**16:
            return None
        return compute(*(getattr(a, letter) for letter in letters))

    return Function(prefix + name, f"{prefix}{name}({', '.join(letters)})", reference, limit)


def is_ordinary(x: float) -> bool:
    return math.isfinite(x) and x != 0


def exponent(x: float) -> int:
    return math.frexp(x)[1] - 1 if is_ordinary(x) else INT_MIN if x == 0 else INT_MAX


def logb(x: float) -> float:
    return float(exponent(x)) if is_ordinary(x) else -math.inf if x == 0 else abs(x)


def quotient(a: Input) -> int | None:
    if not math.isfinite(a.x) or math.isnan(a.y) or a.y == 0:
        return 0
    bits = EXACT.quotient(a.x, a.y)
    return bits % 128 if bits > 0 else -(-bits % 128)


def gamma_sign(a: Input) -> int | None:
    is_pole = not math.isfinite(a.x) or (a.x <= 0 and a.x.is_integer())
    return None if is_pole else CLOSE.lgamma(a.x)[1]


def next_after(f: Format, a: Input) -> float:
    if math.isnan(a.x) or math.isnan(a.y) or a.x == a.y:
        return a.y if a.x == a.y else math.nan
    if math.isinf(a.x):
        return math.copysign(f.largest, a.x)
    nudged = EXACT.add(a.x, EXACT.mul_2si(1.0 if a.y > a.x else -1.0, -1100))
    return f.rounded(nudged, "rtp" if a.y > a.x else "rtn")


def fract(f: Format, x: float) -> float:
    if not is_ordinary(x):
        return x if math.isnan(x) else math.copysign(0, x)
    return min(f.rounded(EXACT.sub(x, EXACT.rint_floor(x))), 1 - 2.0**-f.precision)


def extreme(a: Input, name: str, by_magnitude: bool = False) -> Number | float | None:
    if by_magnitude and (abs(a.x) < abs(a.y) or abs(a.x) > abs(a.y)):
        return (min if name == "min" else max)(a.x, a.y, key=abs)
    return None if a.x == a.y == 0 else getattr(EXACT, name)(a.x, a.y)


def sign(x: float) -> float:
    return 0.0 if math.isnan(x) else x if x == 0 else math.copysign(1, x)


def maths(f: Format) -> Iterator[Function]:
    for limit, names in LIMITS.items():
        # No limit for half is tighter than 1 ULP.
        yield from (plain(name, min(limit, 1) if f == HALF else limit) for name in names.split())
    on_float = f == FLOAT
    yield Function("x / y", "x / y", lambda a: EXACT.div(a.x, a.y), 2.5 * on_float)
    yield Function("sqrt", "sqrt(x)", lambda a: EXACT.sqrt(a.x), 3 * on_float)
    yield Function("sincos, cosine", "(sincos(x, &t), t)", lambda a: CLOSE.cos(a.x), 4)
    yield Function("lgamma", "lgamma(x)", lambda a: CLOSE.lgamma(a.x)[0], math.inf)
    yield Function("lgamma_r, sign", "(lgamma_r(x, &i), i)", gamma_sign)
    yield Function("remquo, quotient", "(remquo(x, y, &i), i)", quotient)
    yield Function("ilogb", "ilogb(x)", lambda a: exponent(a.x))
    yield Function("logb", "logb(x)", lambda a: logb(a.x))
    yield Function("nextafter", "nextafter(x, y)", lambda a: next_after(f, a))
    yield Function("frexp", "frexp(x, &i)", lambda a: math.frexp(a.x)[0])
    yield Function("frexp, exponent", "(frexp(x, &i), i)", lambda a: math.frexp(a.x)[1])
    yield Function("fract", "fract(x, &t)", lambda a: fract(f, a.x))
    yield Function("modf", "modf(x, &t)", lambda a: math.modf(a.x)[0])
    yield Function("fmax", "fmax(x, y)", lambda a: extreme(a, "max"))
    yield Function("fmin", "fmin(x, y)", lambda a: extreme(a, "min"))
    yield Function("maxmag", "maxmag(x, y)", lambda a: extreme(a, "max", True))
    yield Function("minmag", "minmag(x, y)", lambda a: extreme(a, "min", True))
    yield Function("sign", "sign(x)", lambda a: sign(a.x))
    yield Function("degrees", "degrees(x)", lambda a: CLOSE.div(a.x, one_degree()), 2)
    yield Function("radians", "radians(x)", lambda a: CLOSE.mul(a.x, one_degree()), 2)


def one_degree() -> Number:
    return CLOSE.div(CLOSE.const_pi(), 180.0)


def floats_only() -> Iterator[Function]:
    for name in "cos exp exp2 exp10 log log2 log10 powr rsqrt sin sqrt tan".split():
        yield plain(name, 8192, "half_")
    yield Function("half_divide", "half_divide(x, y)", lambda a: CLOSE.div(a.x, a.y), 8192)
    yield Function("half_recip", "half_recip(x)", lambda a: CLOSE.div(1.0, a.x), 8192)
    # What -cl-fp32-correctly-rounded-divide-sqrt asks for.
    yield Function("x / y, exact", "exact_divide(x, y)", lambda a: EXACT.div(a.x, a.y))
    yield Function("sqrt, exact", "exact_sqrt(x)", lambda a: EXACT.sqrt(a.x))


def geometric(f: Format) -> Iterator[Function]:
    """On vectors of three."""

    def length(x: float | Number, y: float | Number, z: float | Number) -> Number:
        return CLOSE.sqrt(CLOSE.fma(x, x, CLOSE.fma(y, y, CLOSE.sqr(z))))

    def distance(a: Input) -> Number:
        return length(CLOSE.sub(a.x, a.y), CLOSE.sub(a.y, a.z), CLOSE.sub(a.z, a.x))

    def direction(a: Input) -> Number | None:
        is_plain = all(map(math.isfinite, a[:3])) and any(a[:3])
        return CLOSE.div(a.x, length(a.x, a.y, a.z)) if is_plain else None

    limits = {HALF: (1.75, 6, 4), FLOAT: (4.25, 8.5, 5), DOUBLE: (8.5, 11.5, 7.5)}[f]
    v = f"({f.name}3)(x, y, z)"
    yield Function("length", f"length({v})", lambda a: length(a.x, a.y, a.z), limits[0])
    yield Function("distance", f"distance({v}, ({v}).yzx)", distance, limits[1])
    yield Function("normalize", f"normalize({v}).x", direction, limits[2])


def saturated(x: float, mode: str, bits: int) -> int:
    whole = float(EXACT.rint(x, mode=MODES[mode]))
    return 0 if math.isnan(x) else int(max(-(2 ** (bits - 1)), min(whole, 2 ** (bits - 1) - 1)))


def conversions(f: Format, mode: str) -> Iterator[Function]:
    def row(name: str, code: str, reference: Reference) -> Function:
        return Function(f"convert {name}", f"convert_{code}", reference, mode=mode)

    yield row("from int", f"{f.name}_{mode}(n)", lambda a: EXACT.number(a.n))
    yield row("from long", f"{f.name}_{mode}(m)", lambda a: EXACT.number(a.m))
    yield row("to int, saturated", f"int_sat_{mode}(x)", lambda a: saturated(a.x, mode, 32))
    yield row("to long, saturated", f"long_sat_{mode}(x)", lambda a: saturated(a.x, mode, 64))
    for to in FORMATS.values():
        if to.precision < f.precision:
            code = f"convert_{to.name}_{mode}(x)"
            yield Function(f"convert to {to.name}", code, lambda a: a.x, 0, to, mode)
    if f != HALF:
        code = f"(vstore_half_{mode}(x, 0, &h), h)"
        yield Function("vstore_half", code, lambda a: a.x, 0, HALF, mode, True)


def functions_for(f: Format) -> list[Function]:
    functions = [*maths(f), *geometric(f), *(floats_only() if f == FLOAT else ())]
    if f == HALF:
        load = "vload_half(0, &x)"
        functions.append(Function("vload_half", load, lambda a: a.x, 0, FLOAT, "rte", True))
    return functions + [function for mode in MODES for function in conversions(f, mode)]
