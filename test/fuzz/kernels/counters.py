"""64-bit indices and loop counters that come from 32-bit values, and often just leave their range.

Only words are observed, so that a translator is free to narrow whatever it can.
"""

from __future__ import annotations

import operator
from typing import NamedTuple

from .ir import I32, I64, Value, constant
from .scope import Scope

ORDERS = {"lt": operator.lt, "le": operator.le, "gt": operator.gt, "ge": operator.ge}
PREDICATES = ["eq", "ne", *(sign + order for sign in "su" for order in ORDERS)]
EDGES = [0, 0, 1 << 31, 1 << 32, -(1 << 31)]
MOST_ROUNDS = 8


class Known(NamedTuple):
    value: Value
    word: Value
    number: int


def holds(predicate: str, a: int, b: int) -> bool:
    if predicate in ("eq", "ne"):
        return (a == b) == (predicate == "eq")
    if predicate[0] == "u":
        a, b = a % (1 << 64), b % (1 << 64)
    return bool(ORDERS[predicate[1:]](a, b))


def near(s: Scope, number: int) -> Known:
    """The extension of a word, which is the number itself if a word can hold it."""
    bits = number % (1 << 32)
    signed = number < 0 or (number < 1 << 31 and s.chance(0.4))
    number = bits - (1 << 32) if signed and bits >> 31 else bits
    if s.chance(0.25):
        return Known(constant(I64, number), constant(I32, bits), number)
    word = s.hide(constant(I32, bits))
    cast = "sext" if signed else "zext nneg" if number < 1 << 31 and s.chance(0.5) else "zext"
    return Known(s.cast(cast, word, I64), word, number)


def edge(s: Scope) -> Known:
    return near(s, s.random.choice(EDGES) + s.random.randint(-4, 4))


def derive(s: Scope, x: Value) -> Value:
    name = s.pick("add add sub mul and or xor shl lshr ashr udiv urem sdiv srem min max select")
    if name in ("shl", "lshr", "ashr"):
        return s.binary(name, x, s.random.choice([1, 1, 2, 31, 32, 33]))
    other = edge(s)
    if name[1:] in ("div", "rem"):
        return s.binary(name, x, other.value) if other.number not in (0, -1) else x
    a, b = s.random.sample([x, other.value], 2)
    if name in ("min", "max"):
        return s.intrinsic(I64, s.pick("s u") + name, a, b)
    return s.select(s.condition(), a, b) if name == "select" else s.binary(name, a, b)


def digest(s: Scope, total: Value, x: Value) -> Value:
    """Mixes into `total` the low word of `x`, and a test that depends on all of it."""
    sides = s.random.sample([x, edge(s).value], 2)
    test = s.binary(f"icmp {s.random.choice(PREDICATES)}", *sides)
    for word in (s.resize(x, I32), s.resize(test, I32)):
        total = s.binary("add", s.binary("mul", total, 31), word)
    return total


def index(s: Scope) -> None:
    x, total = edge(s).value, s.zero
    for _ in range(3):
        x = derive(s, x)
        total = digest(s, total, x)
    s.keep(total)


def counted_loop(s: Scope) -> None:
    start = edge(s)
    step = near(s, s.random.choice([1, 1, 1, -1, -1, 2, 4, -3, 1 << 30, (1 << 32) - 2]))
    limit = near(s, start.number + step.number * s.random.randint(-1, 5))
    onward = s.pick("slt slt sle ult ule" if step.number > 0 else "sgt sgt sge ugt uge")
    predicate = s.random.choice(["ne", "ne", onward, onward, s.random.choice(PREDICATES)])
    tests_next = s.chance(0.7)
    tested = (start.number + step.number * (i + tests_next) for i in range(MOST_ROUNDS))
    ends = not all(holds(predicate, number, limit.number) for number in tested)

    guard, header, latch, after = (s.name(n) for n in ("guard", "count", "latch", "after"))
    exits = []
    if s.chance(0.5):
        enters = s.binary(f"icmp {s.pick('slt ult sgt ugt ne')}", start.word, limit.word)
        s.do(f"br {enters}, label %{guard}, label %{after}")
        exits.append((s.zero, s.block))
    else:
        s.do(f"br label %{guard}")
    s.start(guard)
    s.do(f"br label %{header}")
    with s.nested():
        s.start(header)
        kinds = {"at": start.value, "total": s.zero, "round": s.zero}
        at, total, rounds = (
            s.phi([(first, guard), (Value(first.type, f"%{header}.{name}"), latch)])
            for name, first in kinds.items()
        )
        following = Value(I64, f"%{header}.at")
        add = "add nsw" if s.chance(0.6) else "add"
        s.do(f"{following.name} = {add} {at}, {step.value.name}")
        s.do(f"%{header}.round = add {rounds}, 1")
        seen = s.random.choice([at, at, following])
        total = digest(s, total, derive(s, seen) if s.chance(0.2) else seen)
        s.do(f"%{header}.total = add {total}, 1")
        if ends and s.chance(0.7):
            s.do(f"br label %{latch}")
        else:
            s.do(f"br {s.binary('icmp ult', rounds, MOST_ROUNDS)}, label %{latch}, label %{after}")
            exits.append((total, header))
        s.start(latch)
        more = s.binary(f"icmp {predicate}", following if tests_next else at, limit.value)
        s.do(f"br {more}, label %{header}, label %{after}")
    s.start(after)
    s.keep(s.phi([*exits, (total, latch)]))


STATEMENTS = {"counter": [index, counted_loop, counted_loop]}
