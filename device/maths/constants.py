"""The maths library's polynomials and constants, worked out at build time. Run it to see them."""

import math
from collections.abc import Callable, Iterator
from decimal import Decimal, localcontext
from itertools import count
from typing import NamedTuple

DIGITS = 100  # erfc(6) loses 32 of them to cancellation


def series(x: Decimal, ratio: Callable[[int], Decimal]) -> Decimal:
    """1 + x ratio(1) + x^2 ratio(1) ratio(2) + ..., to the context's precision."""
    total = term = Decimal(1)
    for k in count(1):
        term *= x * ratio(k)
        if total + term == total:
            break
        total += term
    return total


# Each of these takes z = x^2. All but the cosine are divided by x.


def sine(z: Decimal) -> Decimal:
    return series(-z, lambda k: 1 / Decimal(2 * k * (2 * k + 1)))


def cosine(z: Decimal) -> Decimal:
    return series(-z, lambda k: 1 / Decimal(2 * k * (2 * k - 1)))


def arc_sine(z: Decimal) -> Decimal:
    return series(z, lambda k: Decimal((2 * k - 1) ** 2) / (2 * k * (2 * k + 1)))


def arc_tangent(z: Decimal) -> Decimal:
    """Euler's series, which converges for any z. A negative z gives atanh."""
    return series(z / (1 + z), lambda k: Decimal(2 * k) / (2 * k + 1)) / (1 + z)


def pi() -> Decimal:
    return 4 * arc_tangent(Decimal(1))


def erf_tail(u: Decimal) -> Decimal:
    x = (2 + 3 * u) / (1 - u)
    erf = 2 * x / pi().sqrt() * series(-x * x, lambda k: Decimal(2 * k - 1) / (k * (2 * k + 1)))
    return -(1 - erf).ln() / x - x


class Fit(NamedTuple):
    function: Callable[[Decimal], Decimal]
    low: float
    high: float
    terms: int


def fits(width: int) -> dict[str, Fit]:
    """The code that uses each says what it stands for."""

    def pick(single: float, double: float) -> float:
        return single if width == 32 else double

    def fit(f: Callable[[Decimal], Decimal], low: float, high: float, *terms: int) -> Fit:
        return Fit(f, low, high, terms[width == 64])

    eighth_turn = 0.787**2
    return {
        "exp_tail": fit(lambda r: (r.exp() - 1 - r) / r**2, -0.3467, 0.3468, 5, 10),
        "log_tail": fit(lambda z: 2 * (arc_tangent(-z) - 1) / z, 0, 0.02945, 3, 7),
        "pow_tail": fit(lambda z: 2 * (arc_tangent(-z) - 1 - z / 3) / z**2, 0, 0.02945, 3, 7),
        "sin_tail": fit(lambda z: (sine(z) - 1) / z, 0, eighth_turn, 3, 6),
        "cos_tail": fit(lambda z: (cosine(z) - 1 + z / 2) / z**2, 0, eighth_turn, 3, 6),
        "tan_tail": fit(lambda z: (sine(z) / cosine(z) - 1) / z, 0, eighth_turn, 7, 15),
        "asin_tail": fit(lambda z: (arc_sine(z) - 1) / z, 0, 0.25, 5, 12),
        "atan_tail": fit(lambda z: (arc_tangent(z) - 1) / z, 0, pick(1, 0.1716), 9, 11),
        "erf_tail": fit(erf_tail, -2 / 3, pick(2 / 7, 4 / 9), 8, 22),
    }


def coefficients(fit: Fit) -> list[Decimal]:
    """From the constant up. Interpolation at Chebyshev's nodes is close to the best possible."""
    angles = ((i + 0.5) * math.pi / fit.terms for i in range(fit.terms))
    nodes = [Decimal(fit.low + (fit.high - fit.low) * (1 + math.cos(a)) / 2) for a in angles]
    differences = [fit.function(node) for node in nodes]
    for order in range(1, fit.terms):
        for i in reversed(range(order, fit.terms)):
            differences[i] = (differences[i] - differences[i - 1]) / (nodes[i] - nodes[i - order])
    result: list[Decimal] = []
    for node, difference in zip(reversed(nodes), reversed(differences)):
        result = [a - node * b for a, b in zip([difference, *result], [*result, Decimal(0)])]
    return result


def literal(value: Decimal) -> str:
    return f"(Real){float(value).hex()}"


def polynomial(name: str, fit: Fit) -> str:
    *lower, highest = map(literal, coefficients(fit))
    for coefficient in reversed(lower):
        highest = f"mad({highest}, x, {coefficient})"
    return f"static Real {name}(Real x) {{ return {highest}; }}"


def parts(name: str, value: Decimal, bits: int, number: int) -> Iterator[str]:
    """NAME_1, NAME_2... add up to the value. All but the last have so few bits that their products
    with small integers are exact."""
    for i in range(1, number):
        unit = Decimal(2) ** (math.frexp(value)[1] - bits)
        part = (value / unit).to_integral_value() * unit
        yield f"#define {name}_{i} ({literal(part)})"
        value -= part
    yield f"#define {name}_{number} ({literal(value)})"


def two_over_pi(words: int) -> str:
    """The bits after the binary point, behind two words of zeros."""
    with localcontext(prec=10 * words):
        bits = int(2 / pi() * 2 ** (32 * (words - 2)))
    table = ", ".join(f"{bits >> 32 * i & 0xFFFFFFFF}u" for i in reversed(range(words)))
    return f"#define TWO_OVER_PI_WORDS {table}"


def header(width: int) -> str:
    is_single = width == 32
    with localcontext(prec=DIGITS):
        lines = [polynomial(name, fit) for name, fit in fits(width).items()]
        lines += parts("HALF_PI", pi() / 2, 13 if is_single else 33, 4)
        lines += parts("TWO_THIRDS", Decimal(2) / 3, 24 if is_single else 53, 2)
        for name, value in ("LN_2", Decimal(2).ln()), ("LOG10_2", Decimal(2).log10()):
            lines += parts(name, value, 15 if is_single else 41, 2)
    return "\n".join([*lines, two_over_pi(10 if is_single else 40), ""])


if __name__ == "__main__":
    print(header(32), header(64), sep="\n")
