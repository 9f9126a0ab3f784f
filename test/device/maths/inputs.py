"""The arguments that every function is given: special values, then seeded random ones."""

from __future__ import annotations

import itertools
import math
import random
from typing import NamedTuple

from .mpfr import Format


class Input(NamedTuple):
    x: float
    y: float
    z: float
    n: int  # an int, often small
    m: int  # a long


INTEGERS = [0, 1, -1, 2, -2, 3, -3, 2**31 - 1, -(2**31)]
LONGS = [*INTEGERS, 65519, 65520, 2**24 + 1, 2**53 + 1, 2**60 + 2**36 + 1, 2**63 - 1, -(2**63)]


def special_inputs(f: Format) -> list[Input]:
    epsilon = 2.0 ** (1 - f.precision)
    sizes = [0.0, 1.0, math.inf, f.largest, f.least_normal * epsilon]
    few = [math.nan, *sizes, *(-size for size in sizes)]
    sizes = [f.least_normal, 0.5, 1 - epsilon / 2, 1 + epsilon, 1.5, 2.0, 3.0, 1 / epsilon + 1]
    sizes += [1.5 * f.least_normal, 0.75 / f.least_normal]  # results just above the subnormal ones
    sizes += [0.75 * f.least_normal]  # far from zero in ULP, though a device may take it for zero
    many = [*few, *sizes, *(-size for size in sizes)]
    triples = [*itertools.product(many, many, [1.0]), *itertools.product(few, few, few[:7])]
    # In the first part each x meets every integer.
    integers = zip(itertools.cycle(INTEGERS), itertools.cycle(LONGS))
    return [Input(*triple, *pair) for triple, pair in zip(triples, integers)]


def random_real(f: Format, dice: random.Random) -> float:
    sign, scale = dice.choice((1, -1)), 2.0 ** -dice.randrange(f.precision)
    match dice.randrange(11):
        case 0 | 1 | 2:
            return f.decode(dice.randbytes(8))
        case 3:
            return sign * dice.random()
        case 4:
            return sign * dice.random() * scale
        case 5:
            return sign * 2 ** dice.uniform(-3, 6)
        case 6:  # where exponentials overflow and underflow
            return dice.uniform(-1.1, 1.1) * f.max_exponent
        case 7:
            return sign * (1 + dice.uniform(-1, 1) * scale)
        case 8:  # zeros and poles
            return sign * dice.randrange(2 ** dice.randrange(1, f.precision)) * math.pi / 2
        case 9:  # on or beside a tie between two halves or two floats
            bits = dice.choice((12, 25))
            tie = math.ldexp(dice.randrange(2 ** (bits - 1), 2**bits) | 1, -bits)
            return sign * tie * (1 + dice.choice((0, 1, -1)) * 2.0 ** (1 - f.precision))
        case _:
            return sign * dice.randrange(400) / 2 + dice.choice((0, dice.uniform(-1, 1) * scale))


def random_input(f: Format, dice: random.Random) -> Input:
    x, y, z = (f.rounded(random_real(f, dice)) for _ in range(3))
    relation = dice.randrange(8)
    if relation == 0:  # fma cancels
        z = f.rounded(-x * y)
    elif relation == 1 and 0 < x < math.inf and x != 1:  # pow is anywhere in range
        y = f.rounded(dice.uniform(-1.1, 1.1) * f.max_exponent / math.log2(x))
    elif relation == 2:  # the product is often a tie, which z breaks
        y, z = f.rounded(float(dice.choice((3, 5, -1.5)))), f.rounded(z * 2.0**-f.precision)
    n, m = (dice.randrange(-(2**bits), 2**bits) >> dice.randrange(bits) for bits in (31, 63))
    return Input(x, y, z, n if dice.randrange(2) else dice.randrange(-40, 40), m)


def inputs_for(f: Format, count: int, seed: int) -> list[Input]:
    dice = random.Random(seed)
    return special_inputs(f) + [random_input(f, dice) for _ in range(count)]
