"""LLVM types, values and functions, as text."""

from __future__ import annotations

from dataclasses import dataclass, field

PRIVATE, GLOBAL, CONSTANT, LOCAL, GENERIC = range(5)


@dataclass(frozen=True)
class Int:
    bits: int

    def __str__(self) -> str:
        return f"i{self.bits}"


@dataclass(frozen=True)
class Float:
    name: str
    bits: int
    fraction: int

    def __str__(self) -> str:
        return self.name

    @property
    def sign(self) -> int:
        return 1 << self.bits - 1

    @property
    def infinity(self) -> int:
        return self.sign - (1 << self.fraction)

    @property
    def nan(self) -> int:
        return self.infinity | 1 << self.fraction - 1

    def power_of_two(self, exponent: int) -> int:
        """Its bits, held to the range from the least normal number to infinity."""
        top = self.infinity >> self.fraction
        return max(1, min(top // 2 + exponent, top)) << self.fraction


@dataclass(frozen=True)
class Ptr:
    space: int
    bits = 64

    def __str__(self) -> str:
        return f"ptr addrspace({self.space})" if self.space else "ptr"


Scalar = Int | Float | Ptr


@dataclass(frozen=True)
class Vector:
    count: int
    element: Scalar

    def __str__(self) -> str:
        return f"<{self.count} x {self.element}>"

    @property
    def bits(self) -> int:
        return self.count * self.element.bits


@dataclass(frozen=True)
class Aggregate:
    form: str  # "array", "struct" or "packed"
    members: tuple[Type, ...]
    element: Type | None = None  # of an array, which may have no members

    def __str__(self) -> str:
        if self.form == "array":
            return f"[{len(self.members)} x {self.element}]"
        return self.enclose([str(member) for member in self.members])

    def enclose(self, items: list[str]) -> str:
        left, right = {"array": "[]", "struct": "{}", "packed": ("<{", "}>")}[self.form]
        return left + ", ".join(items) + right


Type = Scalar | Vector | Aggregate

I1, I8, I16, I32, I64 = (Int(bits) for bits in (1, 8, 16, 32, 64))
HALF, BFLOAT = Float("half", 16, 10), Float("bfloat", 16, 7)
FLOAT, DOUBLE = Float("float", 32, 23), Float("double", 64, 52)


def array(count: int, element: Type) -> Aggregate:
    return Aggregate("array", (element,) * count, element)


def struct(*members: Type) -> Aggregate:
    return Aggregate("struct", members)


def scalar_of(kind: Type) -> Scalar:
    assert not isinstance(kind, Aggregate)
    return kind.element if isinstance(kind, Vector) else kind


def float_of(kind: Type) -> Float:
    scalar = scalar_of(kind)
    assert isinstance(scalar, Float)
    return scalar


def like(kind: Type, scalar: Scalar) -> Type:
    """The scalar, with as many lanes as the type has."""
    return Vector(kind.count, scalar) if isinstance(kind, Vector) else scalar


def as_integers(kind: Type) -> Type:
    return like(kind, Int(scalar_of(kind).bits))


def leaves(kind: Type) -> list[tuple[tuple[int, ...], Type]]:
    """Each scalar or vector inside the type, with the indices that lead to it."""
    if not isinstance(kind, Aggregate):
        return [((), kind)]
    return [((i, *path), leaf) for i, m in enumerate(kind.members) for path, leaf in leaves(m)]


def round_up(number: int, unit: int) -> int:
    return -(-number // unit) * unit


def alignment(kind: Type) -> int:
    """In the data layout of spirv64, like the two functions below."""
    if isinstance(kind, Aggregate):
        members = [kind.element] if kind.element else kind.members
        return 1 if kind.form == "packed" else max(map(alignment, members), default=1)
    natural = 1 << (store_size(kind) - 1).bit_length()
    return natural if isinstance(kind, Vector) else min(natural, 8)


def store_size(kind: Type) -> int:
    if not isinstance(kind, Aggregate):
        return round_up(kind.bits, 8) // 8
    end = 0
    for member in kind.members:
        end = round_up(end, 1 if kind.form == "packed" else alignment(member)) + stride(member)
    return round_up(end, alignment(kind))


def stride(kind: Type) -> int:
    return round_up(store_size(kind), alignment(kind))


@dataclass(frozen=True)
class Value:
    type: Type
    name: str

    def __str__(self) -> str:
        return f"{self.type} {self.name}"


def constant(kind: Type, bits: int) -> Value:
    """The number with these bits, in every lane."""
    if isinstance(kind, Vector):
        return Value(kind, f"splat ({constant(kind.element, bits)})")
    width = scalar_of(kind).bits
    if isinstance(kind, Float):
        return Value(kind, f"bitcast ({constant(Int(width), bits)} to {kind})")
    half = 1 << width - 1
    return Value(kind, str((bits + half) % (2 * half) - half))


def listed(*items: object) -> str:
    return ", ".join(map(str, items))


@dataclass
class Function:
    """Builds a function's body. Instructions go to the end of the block last started."""

    blocks: dict[str, list[str]] = field(default_factory=lambda: {"entry": []})
    block: str = "entry"
    names: int = 0

    def name(self, stem: str) -> str:
        self.names += 1
        return f"{stem}{self.names}"

    def start(self, block: str) -> None:
        self.block = block
        self.blocks[block] = []

    def do(self, instruction: str) -> None:
        self.blocks[self.block].append(instruction)

    def emit(self, kind: Type, instruction: str) -> Value:
        result = Value(kind, self.name("%v"))
        self.do(f"{result.name} = {instruction}")
        return result

    def binary(self, operation: str, left: Value, right: Value | int) -> Value:
        """Comparisons too. A number on the right stands for a constant with those bits."""
        right = constant(left.type, right) if isinstance(right, int) else right
        result = like(left.type, I1) if "cmp" in operation else left.type
        return self.emit(result, f"{operation} {left}, {right.name}")

    def select(self, condition: Value, chosen: Value, other: Value | int) -> Value:
        other = constant(chosen.type, other) if isinstance(other, int) else other
        return self.emit(chosen.type, f"select {listed(condition, chosen, other)}")

    def cast(self, operation: str, value: Value, kind: Type) -> Value:
        return value if value.type == kind else self.emit(kind, f"{operation} {value} to {kind}")

    def resize(self, value: Value, kind: Type, extension: str = "zext") -> Value:
        shrinks = scalar_of(kind).bits < scalar_of(value.type).bits
        return self.cast("trunc" if shrinks else extension, value, kind)

    def intrinsic(self, kind: Type, name: str, *arguments: object) -> Value:
        """LLVM's parser adds the declaration, and the suffix that names the overload."""
        return self.emit(kind, f"call {kind} @llvm.{name}({listed(*arguments)})")

    def lane(self, vector: Value, index: Value | int) -> Value:
        index = constant(I32, index) if isinstance(index, int) else index
        return self.emit(scalar_of(vector.type), f"extractelement {vector}, {index}")

    def splat(self, value: Value, kind: Type) -> Value:
        if not isinstance(kind, Vector):
            return value
        first = self.emit(kind, f"insertelement {kind} poison, {value}, i32 0")
        mask = f"{like(kind, I32)} zeroinitializer"
        return self.emit(kind, f"shufflevector {first}, {kind} poison, {mask}")

    def member(self, value: Value, kind: Type, *path: int) -> Value:
        return self.emit(kind, f"extractvalue {listed(value, *path)}")

    def gep(self, kind: Type, pointer: Value, *indices: Value, flags: str = "") -> Value:
        return self.emit(pointer.type, f"getelementptr {flags} {listed(kind, pointer, *indices)}")

    def load(self, kind: Type, pointer: Value, align: int = 0) -> Value:
        return self.emit(kind, f"load {kind}, {pointer}, align {align or alignment(kind)}")

    def store(self, value: Value, pointer: Value, align: int = 0) -> None:
        self.do(f"store {value}, {pointer}, align {align or alignment(value.type)}")

    def phi(self, incoming: list[tuple[Value, str]]) -> Value:
        kind = incoming[0][0].type
        edges = (f"[{value.name}, %{block}]" for value, block in incoming)
        return self.emit(kind, f"phi {kind} {listed(*edges)}")

    def text(self, head: str, order: list[str]) -> str:
        body = ("\n  ".join([f"{block}:", *self.blocks[block]]) for block in order)
        return "\n".join([f"define {head} {{", *body, "}\n"])
