"""MPFR through ctypes, and the judgement of a device's result against its exact value."""

from __future__ import annotations

import ctypes
import ctypes.util
import itertools
import math
import struct
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

LIBRARY = ctypes.CDLL(ctypes.util.find_library("mpfr") or "libmpfr.so")
LIBRARY.mpfr_get_d.restype = ctypes.c_double
MODES = {"rte": 0, "rtz": 1, "rtp": 2, "rtn": 3}
NEAREST = MODES["rte"]


class Number(ctypes.Structure):
    _fields_ = [
        ("precision", ctypes.c_long),
        ("sign", ctypes.c_int),
        ("exponent", ctypes.c_long),  # of the place above the leading bit
        ("limbs", ctypes.c_void_p),
    ]

    def is_ordinary(self) -> bool:
        """Zero, NaN and infinity have the three lowest exponents."""
        return bool(self.exponent > -(2**63) + 3)

    def __float__(self) -> float:
        return float(LIBRARY.mpfr_get_d(ctypes.byref(self), NEAREST))


class Calculator:
    """`m.sin(x)` is mpfr_sin. An int is passed as a long. Only the latest results stay valid."""

    def __init__(self, precision: int) -> None:
        registers = [Number() for _ in range(32)]
        for register in registers:
            LIBRARY.mpfr_init2(ctypes.byref(register), ctypes.c_long(precision))
        self.registers = itertools.cycle(registers)

    def number(self, value: float | Number) -> Number:
        if isinstance(value, Number):
            return value
        result = next(self.registers)
        if isinstance(value, int):
            LIBRARY.mpfr_set_si(ctypes.byref(result), ctypes.c_long(value), NEAREST)
        else:
            LIBRARY.mpfr_set_d(ctypes.byref(result), ctypes.c_double(value), NEAREST)
        return result

    def __getattr__(self, name: str) -> Callable[..., Number]:
        function = getattr(LIBRARY, f"mpfr_{name}")

        def call(*values: Any, mode: int = NEAREST) -> Number:
            arguments = [
                ctypes.c_long(v) if isinstance(v, int) else ctypes.byref(self.number(v))
                for v in values
            ]
            result = next(self.registers)
            function(ctypes.byref(result), *arguments, mode)
            return result

        setattr(self, name, call)
        return call

    def lgamma(self, x: float) -> tuple[Number, int]:
        result, sign = next(self.registers), ctypes.c_int()
        LIBRARY.mpfr_lgamma(*map(ctypes.byref, (result, sign, self.number(x))), NEAREST)
        return result, sign.value

    def quotient(self, x: float, y: float) -> int:
        result, low_bits = next(self.registers), ctypes.c_long()
        operands = (result, low_bits, self.number(x), self.number(y))
        LIBRARY.mpfr_remquo(*map(ctypes.byref, operands), NEAREST)
        return low_bits.value


CLOSE = Calculator(96)
EXACT = Calculator(4400)  # holds any sum of a double and a product of doubles


def is_same(a: float, b: float) -> bool:
    return a.hex() == b.hex()  # every NaN is "nan"


@dataclass(frozen=True)
class Format:
    name: str
    code: str  # for the struct module
    precision: int
    max_exponent: int  # as Number.exponent

    def encode(self, value: float) -> bytes:
        return struct.pack(self.code, value).ljust(8, b"\0")

    def decode(self, data: bytes, offset: int = 0) -> float:
        return float(struct.unpack_from(self.code, data, offset)[0])

    @property
    def largest(self) -> float:
        return math.ldexp(2**self.precision - 1, self.max_exponent - self.precision)

    @property
    def least_normal(self) -> float:
        return math.ldexp(1, 2 - self.max_exponent)

    def last_place(self, exact: Number) -> int:
        exponent = min(max(exact.exponent, 3 - self.max_exponent), self.max_exponent)
        return int(exponent) - self.precision

    def rounded(self, value: float | Number, mode: str = "rte") -> float:
        exact = EXACT.number(value)
        if not exact.is_ordinary():
            return float(exact)
        place = self.last_place(exact)
        units = float(EXACT.rint(EXACT.mul_2si(exact, -place), mode=MODES[mode]))
        if place < self.max_exponent - self.precision or abs(units) < 2**self.precision:
            return math.ldexp(units, place)
        stays_finite = mode in ("rtz", "rtp" if units < 0 else "rtn")
        return math.copysign(self.largest if stays_finite else math.inf, units)

    def ulps(self, got: float, exact: Number) -> float:
        """Infinite for a wrong NaN, infinity or zero. Overflow counts as the next power of two."""
        if not exact.is_ordinary() or math.isnan(got):
            return 0 if is_same(got, float(exact)) else math.inf
        if math.copysign(1, got) != exact.sign:
            return math.inf
        place = self.last_place(exact)
        if not math.isinf(got):
            return abs(float(CLOSE.mul_2si(CLOSE.sub(exact, got), -place)))
        return max(0, 2.0**self.precision - abs(float(CLOSE.mul_2si(exact, -place))))


HALF = Format("half", "<e", 11, 16)
FLOAT = Format("float", "<f", 24, 128)
DOUBLE = Format("double", "<d", 53, 1024)
FORMATS = {f.name: f for f in (HALF, FLOAT, DOUBLE)}
