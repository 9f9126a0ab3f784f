"""Statements that build, take apart and reinterpret vectors and aggregates."""

from __future__ import annotations

from . import ir
from .ir import I32, Int, Value, Vector, constant, listed
from .scope import Scope


def any_vector(s: Scope) -> tuple[Value, Vector]:
    kind = s.vector_type(ir.I1 if s.chance(0.2, "odd-vector") else s.scalar_type())
    return s.value(kind), kind


def lane_index(s: Scope, kind: Vector) -> Value:
    index_type = s.random.choice([ir.I8, I32, ir.I64])
    if s.chance(0.3):
        return constant(index_type, s.random.randrange(kind.count))
    return s.number(index_type, kind.count)


def lanes(s: Scope) -> None:
    vector, kind = any_vector(s)
    operands = listed(vector, s.value(kind.element), lane_index(s, kind))
    changed = s.emit(kind, f"insertelement {operands}")
    s.keep(changed)
    s.keep(s.lane(changed, lane_index(s, kind)))


def shuffle(s: Scope) -> None:
    vector, kind = any_vector(s)
    result = s.vector_type(kind.element)
    picks = (constant(I32, s.random.randrange(2 * kind.count)) for _ in range(result.count))
    mask = f"{ir.like(result, I32)} <{listed(*picks)}>"
    s.keep(s.emit(result, f"shufflevector {listed(vector, s.value(kind), mask)}"))


def reinterpretation(s: Scope) -> None:
    vector, kind = any_vector(s)
    scalars = [s.scalar_type() for _ in range(6)]
    choices: list[ir.Type] = [
        Vector(kind.bits // scalar.bits, scalar)
        for scalar in scalars
        if kind.bits % scalar.bits == 0 and kind.bits // scalar.bits <= 32
    ]
    if kind.bits <= 256:
        choices.append(Int(kind.bits))
    other = s.random.choice(choices or [kind])
    if s.chance(0.5):
        s.keep(s.tidy(s.cast("bitcast", vector, other)))
    else:
        s.keep(s.tidy(s.cast("bitcast", s.value(other), kind)))


def reduction(s: Scope) -> None:
    vector, kind = any_vector(s)
    if isinstance(kind.element, Int):
        name = s.pick("add mul and or xor smin smax umin umax")
    else:
        # A product could pass through a subnormal, and LLVM's own code sums halves as floats.
        name = s.pick("fmin fmax fminimum fmaximum" + (" fadd" if kind.element.bits > 16 else ""))
    start = [s.value(kind.element)] if name == "fadd" else []
    result = s.intrinsic(kind.element, f"vector.reduce.{name}", *start, vector)
    s.keep(s.tidy(result, signed_zero=name not in ("fmin", "fmax")))


def reversal(s: Scope) -> None:
    vector, kind = any_vector(s)
    s.keep(s.intrinsic(kind, "vector.reverse", vector))


def subvector(s: Scope) -> None:
    vector, kind = any_vector(s)
    part = Vector(s.random.randint(1, kind.count), kind.element)
    start = constant(ir.I64, part.count * s.random.randrange(kind.count // part.count))
    s.keep(s.intrinsic(part, "vector.extract", vector, start))
    s.keep(s.intrinsic(kind, "vector.insert", vector, s.value(part), start))


def selection(s: Scope) -> None:
    kind = s.any_type()
    s.keep(s.select(s.condition(), s.value(kind), s.value(kind)))


def member_update(s: Scope) -> None:
    """Replaces one member, which may be an aggregate itself, by that of another value."""
    kind = s.aggregate_type()
    path, _ = s.random.choice(ir.leaves(kind))
    path = path[: s.random.randint(1, len(path))]
    part: ir.Type = kind
    for index in path:
        assert isinstance(part, ir.Aggregate)
        part = part.members[index]
    member = s.member(s.value(kind), part, *path)
    s.keep(s.emit(kind, f"insertvalue {listed(s.value(kind), member, *path)}"))


STATEMENTS = {
    "lane": [lanes, shuffle, reinterpretation, reinterpretation],
    "vector-intrinsic": [reduction, reduction, reversal, subvector],
    "aggregate": [member_update, selection],
}
