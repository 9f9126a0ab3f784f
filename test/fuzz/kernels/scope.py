"""The state of a kernel being generated, and where its types and values come from.

Every value in a scope is fully defined. Every float is also *tidy*: never subnormal, because a
device may flush those, and NaN only with one bit pattern, because payloads are unspecified.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from random import Random

from harness.case import Shape
from harness.toolchain import LLVM_MAJOR

from . import ir
from .ir import I32, Aggregate, Float, Int, Scalar, Type, Value, Vector, constant, scalar_of

SHAPE = Shape(size=512)
# `out` begins with this many words, which receive hashes of what the kernel computes.
SLOTS = 64
MAX_OBSERVED_PARTS = 5

# Families of types, which a kernel may use or not, like the kinds of statement.
TYPE_KINDS = ["odd-int", "wide-int", "vector", "odd-vector", "double", "half", "bfloat"]

# The first LLVM that has each of these operations. Any other is in all that Sprig builds with.
FIRST_LLVM = dict.fromkeys(("minimumnum", "maximumnum", "usub_cond", "usub_sat"), 20)
FIRST_LLVM |= dict.fromkeys(("modf", "fminimum", "fmaximum"), 21)


@dataclass(frozen=True)
class Pointer:
    """A pointer into memory whose bytes are all defined."""

    value: Value
    room: int  # bytes that it can reach
    align: int
    writable: bool = True
    element: Scalar | None = None  # the only type that it is used with, if any


@dataclass
class Module:
    random: Random
    kinds: list[str]
    statements: list[Callable[[Scope], None]]
    lines: list[str] = field(default_factory=list)
    used: list[Value] = field(default_factory=list)
    names: int = 0
    slots: int = 0

    def name(self, stem: str) -> str:
        self.names += 1
        return f"@{stem}{self.names}"


class Scope(ir.Function):
    """A function with parameters %out and %in, and what dominates its insertion point."""

    out = Value(ir.Ptr(ir.GLOBAL), "%out")
    input = Value(ir.Ptr(ir.GLOBAL), "%in")

    def __init__(self, module: Module, depth: int = 0) -> None:
        super().__init__()
        self.module = module
        self.random = module.random
        self.depth = depth
        self.in_kernel = depth == 0
        self.in_loop = False
        self.values: list[Value] = []
        self.pointers: list[Pointer] = []
        # No compiler can know that this is zero, so it hides constants from them.
        first_word = int.from_bytes(SHAPE.input[:4], "little")
        self.zero = self.binary("xor", self.load(I32, self.input), first_word)

    def chance(self, probability: float, kind: str | None = None) -> bool:
        return (kind is None or kind in self.module.kinds) and self.random.random() < probability

    def pick(self, words: str) -> str:
        return self.random.choice([w for w in words.split() if FIRST_LLVM.get(w, 0) <= LLVM_MAJOR])

    def statements(self, count: int) -> None:
        for _ in range(count):
            self.random.choice(self.module.statements)(self)

    @contextmanager
    def nested(self) -> Iterator[None]:
        """Around code that does not dominate what follows."""
        values, pointers = list(self.values), list(self.pointers)
        self.depth += 1
        yield
        self.depth -= 1
        self.values, self.pointers = values, pointers

    def finish(self, head: str) -> None:
        order = list(self.blocks)[1:]
        if self.chance(0.5):
            self.random.shuffle(order)
        self.module.lines.append(self.text(head, ["entry", *order]))

    def int_type(self) -> Int:
        if self.chance(0.25, "wide-int"):
            return Int(self.random.choice([65, 72, 96, 127, 128, 128, 128, 129, 160, 256]))
        if self.chance(0.4, "odd-int"):
            return Int(self.random.choice([1, 1, 2, 4, 24, 33, 48, self.random.randint(2, 63)]))
        return Int(self.random.choice([8, 16, 32, 32, 64]))

    def float_type(self) -> Float:
        others = [t for t in (ir.DOUBLE, ir.HALF, ir.BFLOAT) if t.name in self.module.kinds]
        return self.random.choice([ir.FLOAT, *others])

    def scalar_type(self) -> Scalar:
        return self.float_type() if self.chance(0.25) else self.int_type()

    def vector_type(self, element: Scalar) -> Vector:
        counts = [2, 2, 3, 3, 4, 4, 4, 8, 16]
        if self.chance(0.5, "odd-vector"):
            counts = [1, 1, 5, 5, 5, 6, 6, 7, 9, 12, 17, 32, 64, 65]
        # Drivers compile slowly, so only narrow elements get many lanes.
        fitting = [n for n in counts if n * max(element.bits, 8) <= 520]
        return Vector(self.random.choice(fitting), element)

    def shaped(self, scalar: Scalar) -> Type:
        """The scalar, or a vector of it."""
        wanted = self.chance(0.2, "vector") or self.chance(0.2, "odd-vector")
        return self.vector_type(scalar) if wanted else scalar

    def aggregate_type(self, depth: int = 0) -> Aggregate:
        def member() -> Type:
            if depth < 2 and self.chance(0.3):
                return self.aggregate_type(depth + 1)
            return self.shaped(self.scalar_type())

        while True:
            count = self.random.randint(1 if depth == 0 else 0, 3)
            if self.chance(0.3):
                kind = ir.array(count, member())
            else:
                members = tuple(member() for _ in range(count))
                kind = Aggregate(self.pick("struct struct packed"), members)
            if ir.stride(kind) <= 256 and len(ir.leaves(kind)) in range(int(depth == 0), 8):
                return kind

    def any_type(self) -> Type:
        if self.chance(0.3, "aggregate"):
            return self.aggregate_type()
        return self.shaped(self.scalar_type())

    def bits(self, scalar: Scalar) -> int:
        """A bit pattern, often one at an edge."""
        if isinstance(scalar, Float):
            return self.float_bits(scalar)
        power = 1 << self.random.randrange(scalar.bits)
        sign = 1 << scalar.bits - 1
        any_bits = self.random.getrandbits(scalar.bits)
        edges = [0, 1, -1, sign, sign - 1, power, power - 1, -power, scalar.bits, any_bits % power]
        return self.random.choice(edges) if self.chance(0.55) else any_bits

    def float_bits(self, kind: Float) -> int:
        if self.chance(0.06, "non-finite"):
            return kind.nan
        sign = self.random.choice([0, kind.sign])
        if self.chance(0.08, "non-finite"):
            return sign | kind.infinity
        if self.chance(0.12):
            return sign
        reach = self.random.choice([3, 3, 3, 12, 34, 70, 140])
        exponent = kind.power_of_two(self.random.randint(-reach // 2, reach))
        kept = self.random.choice([1, 3, kind.fraction])
        fraction = self.random.getrandbits(kept) << kind.fraction - kept
        return sign | min(exponent | fraction, kind.infinity - 1)

    def literal(self, kind: Type, as_integers: bool = False) -> Value:
        if isinstance(kind, Aggregate):
            members = [str(self.literal(member)) for member in kind.members]
            return Value(kind, kind.enclose(members) if members else "zeroinitializer")
        result = ir.as_integers(kind) if as_integers else kind
        if not isinstance(kind, Vector):
            return constant(result, self.bits(kind))
        lanes = (self.literal(kind.element, as_integers) for _ in range(kind.count))
        return Value(result, f"<{ir.listed(*lanes)}>")

    def hide(self, integers: Value) -> Value:
        zero = self.splat(self.resize(self.zero, scalar_of(integers.type)), integers.type)
        return self.binary("xor", zero, integers)

    def number(self, kind: Int, limit: int) -> Value:
        """A value below the limit that only running the kernel reveals."""
        return self.hide(constant(kind, self.random.randrange(limit)))

    def condition(self) -> Value:
        kind = self.int_type()
        predicate = self.pick("ult sgt ule sge")
        return self.binary(f"icmp {predicate}", self.value(kind), self.value(kind))

    def value(self, kind: Type) -> Value:
        earlier = [value for value in self.values if value.type == kind]
        if earlier and self.chance(0.45):
            return self.random.choice(earlier)
        if self.chance(0.15):
            return self.literal(kind)
        if isinstance(kind, Aggregate):
            return self.assemble(kind)
        integers = [value for value in self.values if isinstance(value.type, Int)]
        if isinstance(kind, Int) and integers and self.chance(0.25):
            return self.resize(self.random.choice(integers), kind, self.pick("zext sext"))
        return self.cast("bitcast", self.hide(self.literal(kind, as_integers=True)), kind)

    def assemble(self, kind: Aggregate) -> Value:
        complete = self.chance(0.5)
        result = self.literal(kind) if complete else Value(kind, self.pick("poison undef"))
        for path, leaf in ir.leaves(kind):
            if not complete or self.chance(0.4):
                operands = ir.listed(result, self.value(leaf), *path)
                result = self.emit(kind, f"insertvalue {operands}")
        return result

    def tidy(self, value: Value, signed_zero: bool = True) -> Value:
        """Takes any scalar or vector. Works on bits, which no driver takes liberties with."""
        kind = scalar_of(value.type)
        if not isinstance(kind, Float):
            return value
        bits = self.cast("bitcast", value, ir.as_integers(value.type))
        size = self.binary("and", bits, kind.sign - 1)
        zero: Value | int = self.binary("and", bits, kind.sign) if signed_zero else 0
        flushed = self.select(self.binary("icmp uge", size, 1 << kind.fraction), bits, zero)
        quieted = self.select(self.binary("icmp ule", size, kind.infinity), flushed, kind.nan)
        return self.cast("bitcast", quieted, value.type)

    def some(self, count: int) -> list[int]:
        """A few indices below the count, with the last among them."""
        others = self.random.sample(range(count - 1), min(count, MAX_OBSERVED_PARTS) - 1)
        return [*sorted(others), count - 1]

    def words(self, value: Value) -> list[Value]:
        kind = value.type
        if isinstance(kind, Aggregate):
            parts = [self.member(value, leaf, *path) for path, leaf in ir.leaves(kind)]
        elif isinstance(kind, Vector):
            parts = [self.lane(value, i) for i in self.some(kind.count)]
        else:
            bits = self.cast("bitcast", value, Int(kind.bits))
            high = [self.binary("lshr", bits, shift) for shift in range(32, kind.bits, 32)]
            return [self.resize(part, I32, self.pick("zext sext")) for part in (bits, *high)]
        return [word for part in parts for word in self.words(part)]

    def keep(self, value: Value) -> None:
        """Offers the value to later statements, and writes a hash of it to `out`."""
        self.values.append(value)
        digest, *words = self.words(value)
        for word in words:
            digest = self.binary("add", self.binary("mul", digest, 16777619), word)
        self.store(digest, self.gep(I32, self.out, constant(ir.I64, self.module.slots % SLOTS)))
        self.module.slots += 1
