"""Runs the functions of libdevice that Sprig computes itself, and compares them with models."""

import argparse
import math
import operator
import random
import struct
import sys
import tempfile
from fractions import Fraction
from itertools import product
from pathlib import Path
from statistics import NormalDist

from harness import device

chooser = random.Random(0)


class Format:
    def __init__(self, ir, code, width, precision):
        self.ir, self.code, self.width, self.precision = ir, code, width, precision
        self.least = 3 - 2 ** (width - precision - 1) - precision  # the exponent of a subnormal
        self.largest = self.value(((1 << width - precision) - 1 << precision - 1) - 1)

    def value(self, bits):
        return struct.unpack(self.code, bits.to_bytes(self.width // 8, "little"))[0]

    def narrowed(self, x):
        return struct.unpack(self.code, struct.pack(self.code, x))[0]

    def rounded(self, exact, mode):
        size, away = abs(exact), mode == ("rd" if exact < 0 else "ru")
        top = size.numerator.bit_length() - size.denominator.bit_length()
        top -= size < Fraction(2) ** top
        unit = Fraction(2) ** max(top + 1 - self.precision, self.least)
        size = (math.ceil if away else math.floor)(size / unit) * unit
        size = float(size) if size <= self.largest else math.inf if away else self.largest
        return -size if exact < 0 else size

    def operands(self):
        special = [0.0, -0.0, 1.0, -1.0, math.inf, -math.inf, math.nan, self.value(1), self.largest]
        rows = [(a, b, chooser.choice(special)) for a, b in product(special, repeat=2)]
        for _ in range(60):
            a, b = (self.narrowed(chooser.uniform(-9, 9)) for _ in "ab")
            tiny = self.value(chooser.getrandbits(self.precision + 1))
            wild = tuple(self.value(chooser.getrandbits(self.width)) for _ in "abc")
            rows += [(a, b, -self.narrowed(a * b)), (a, tiny, tiny), (tiny, b, a), (a, -a, b), wild]
        return rows


FLOAT, DOUBLE = Format("float", "f", 32, 24), Format("double", "d", 64, 53)
WORD = Format("i32", "I", 32, 24)


def fused(form, mode, a, b, c):
    if not all(map(math.isfinite, (a, b, c))):
        return c if math.isfinite(a) and math.isfinite(b) else a * b + c
    exact = Fraction(a) * Fraction(b) + Fraction(c)
    if exact:
        return form.rounded(exact, mode)
    signs_agree = math.copysign(1, a) * math.copysign(1, b) == math.copysign(1, c)
    return c if signs_agree else -0.0 if mode == "rd" else 0.0


def quotient(form, mode, a, b):
    if b == 0:
        return a * math.copysign(math.inf, b)
    is_plain = a and math.isfinite(a) and math.isfinite(b)
    return form.rounded(Fraction(a) / Fraction(b), mode) if is_plain else a / b


def root(form, mode, a):
    if not 0 < a < math.inf:
        return math.nan if a < 0 else a
    square = int(Fraction(a) * 4**700)
    whole = math.isqrt(square)
    return form.rounded(Fraction(whole + (whole * whole != square), 2**700), mode)


def directed(form):
    operations = {
        "add": lambda m, a, b: fused(form, m, a, 1.0, b),
        "sub": lambda m, a, b: fused(form, m, a, 1.0, -b),
        "mul": lambda m, a, b: fused(form, m, a, b, math.copysign(0, a) * math.copysign(1, b)),
        "fma": lambda m, a, b, c: fused(form, m, a, b, c),
        "div": lambda m, a, b: quotient(form, m, a, b),
        "rcp": lambda m, a: quotient(form, m, 1.0, a),
        "sqrt": lambda m, a: root(form, m, a),
    }
    operands = form.operands()
    for (name, model), mode in product(operations.items(), ("rz", "ru", "rd")):
        name = name + "f" * (form is FLOAT) if name == "fma" else form.code + name
        rows = [row[: model.__code__.co_argcount - 1] for row in operands]
        yield f"{name}_{mode}", rows, [model(mode, *row) for row in rows], 0


def inverse(function, y, low, high):
    """Of a rising function, by bisection."""
    while low < (middle := (low + high) / 2) < high:
        low, high = (middle, high) if function(middle) < y else (low, middle)
    return high


def erfinv(y):
    return inverse(math.erf, y, -1, 1) if abs(y) < 0.5 else math.copysign(erfcinv(1 - abs(y)), y)


def erfcinv(y):
    return erfinv(1 - y) if y > 0.5 else -inverse(lambda x: math.erfc(-x), y, -30, 0)


def erfcx(x):
    if x > 20:  # the asymptotic series
        terms = (math.prod(-(k + 0.5) / x / x for k in range(n)) for n in range(12))
        return math.fsum(terms) / x / math.sqrt(math.pi)
    return math.exp(x * x) * (1 + float(Fraction(x) ** 2 - Fraction(x * x))) * math.erfc(x)


def normcdf(x):
    exact = Fraction(-x) * Fraction(math.isqrt(2**399), 2**200)
    z = float(exact)
    slope = -2 / math.sqrt(math.pi) * math.exp(-z * z)
    return (math.erfc(z) + slope * float(exact - Fraction(z))) / 2


def error_functions(form):
    def between(low, high):
        return [chooser.uniform(low, high) for _ in range(100)]

    tiny, inf, nan = [10**x for x in between(-37, 0)], math.inf, math.nan
    for name, model, points, ends in (
        ("erfinv", erfinv, between(-1, 1) + tiny, {1: inf, -1: -inf, 2: nan, -0.0: -0.0}),
        ("erfcinv", erfcinv, between(0, 2) + tiny, {0: inf, 2: -inf, 3: nan, -1: nan, 1: 0.0}),
        ("normcdfinv", NormalDist().inv_cdf, between(0, 1) + tiny, {0: -inf, 1: inf, 2: nan}),
        ("erfcx", erfcx, between(-9, 12) + [1 / x for x in tiny], {inf: 0.0, -inf: inf, -29: inf}),
        ("normcdf", normcdf, between(-12, 6), {inf: 1.0, -inf: 0.0}),
    ):
        results = {x: model(x) for x in map(form.narrowed, points)} | ends | {nan: nan}
        yield name + "f" * (form is FLOAT), [(x,) for x in results], list(results.values()), 16


def comparison(holds, truth):
    return lambda a, b: truth * holds(a, b)


def video():
    # The model of a lane, whether it takes signed numbers, and whether its result saturates.
    lanes = {"vhaddu": (lambda a, b: (a + b) // 2, False, False)}
    for name, model in {"vabs": lambda a: abs(a), "vneg": lambda a: -a}.items():
        lanes |= {name: (model, True, False), name + "ss": (model, True, True)}
    for name, model in {"vadd": lambda a, b: a + b, "vsub": lambda a, b: a - b}.items():
        lanes |= {name + end: (model, end == "ss", bool(end)) for end in ("", "ss", "us")}
    by_sign = {
        "vabsdiff": lambda a, b: abs(a - b),
        "vsad": lambda a, b: abs(a - b),
        "vavg": lambda a, b: (a + b + (a + b >= 0)) >> 1,
        "vmax": lambda a, b: max(a, b),
        "vmin": lambda a, b: min(a, b),
    }
    for test, (name, truth) in product("eq ne lt le gt ge".split(), (("vset", 1), ("vcmp", -1))):
        model = comparison(getattr(operator, test), truth)
        if test in ("eq", "ne"):
            lanes[name + test] = (model, False, False)
        else:
            by_sign[name + test] = model
    for name, model in by_sign.items():
        lanes |= {name + end: (model, end == "s", False) for end in "su"}

    def word():
        return int.from_bytes(bytes(chooser.choices([0, 0, 1, 77, 127, 128, 255], k=4)), "little")

    for (name, (model, signed, saturates)), count in product(lanes.items(), (2, 4)):
        width = 32 // count
        low, mask = -signed << width - 1, (1 << width) - 1

        def result(row):
            shifts = range(0, 32, width)
            parts = [model(*(((x >> at) - low & mask) + low for x in row)) for at in shifts]
            parts = [min(max(x, low), low + mask) if saturates else x for x in parts]
            packed = sum((x & mask) << at for x, at in zip(parts, shifts))
            return sum(parts) if name.startswith("vsad") else packed

        rows = [tuple(word() for _ in range(model.__code__.co_argcount)) for _ in range(40)]
        yield f"{name}{count}", rows, list(map(result, rows)), 0


def kernel_text(form, functions):
    """One kernel calls them all. Each has `items` rows of three operands, and leaves its results in
    the first."""
    items = max(len(rows) for _, rows, _, _ in functions)
    head, body, t = ['target triple = "nvptx64"'], [], form.ir
    for n, (name, rows, _, _) in enumerate(functions):
        head.append(f"declare {t} @__nv_{name}({', '.join([t] * len(rows[0]))})")
        for i in range(len(rows[0])):
            at = f"getelementptr [3 x {t}], ptr %row, i32 {n * items}, i32 {i}"
            body += [f"%p{n}.{i} = {at}", f"%x{n}.{i} = load {t}, ptr %p{n}.{i}"]
        arguments = ", ".join(f"{t} %x{n}.{i}" for i in range(len(rows[0])))
        body += [f"%r{n} = call {t} @__nv_{name}({arguments})", f"store {t} %r{n}, ptr %p{n}.0"]
    head += ["define ptx_kernel void @k(ptr %data) {"]
    head += ["%id = call i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()"]
    head += [f"%row = getelementptr [3 x {t}], ptr %data, i32 %id"]
    return items, "\n".join([*head, *body, "ret void }"])


def is_right(form, got, wanted, ulps):
    if ulps and wanted and math.isfinite(wanted):
        return abs(got - wanted) <= ulps * 2.0 ** (math.frexp(wanted)[1] - form.precision)
    return repr(got) == repr(wanted)


def count_wrong(form, functions, options, folder):
    items, text = kernel_text(form, functions)
    (folder / "k.ll").write_text(text)
    rows = [row for _, own, _, _ in functions for row in own + [()] * (items - len(own))]
    layout = struct.Struct(f"3{form.code}")
    (folder / "in").write_bytes(b"".join(layout.pack(*(*row, 0, 0, 0)[:3]) for row in rows))
    arguments = [f"--global={items}", "--local=1", f"file:u8:{folder}/in", f"--save={folder}/out"]
    wrong = 0
    for module, driver in device.modules_and_drivers(folder / "k.ll", options):
        list(device.launch(module, driver, arguments))
        results = [row[0] for row in layout.iter_unpack((folder / "out").read_bytes())]
        for n, (name, rows, expected, ulps) in enumerate(functions):
            for row, wanted, got in zip(rows, expected, results[n * items :]):
                if not is_right(form, got, wanted, ulps):
                    print(f"{driver.name}: {name}{row} is {got}, and not {wanted}")
                    wrong += 1
    return wrong


parser = argparse.ArgumentParser(description=__doc__)
device.add_test_options(parser)
options = parser.parse_args()
sets = [(form, [*directed(form), *error_functions(form)]) for form in (FLOAT, DOUBLE)]
sets.append((WORD, list(video())))
with tempfile.TemporaryDirectory() as scratch:
    sys.exit(bool(sum(count_wrong(*each, options, Path(scratch)) for each in sets)))
