"""Defines, in plain IR, the builtins of OpenCL C that a program which was read back calls."""

from __future__ import annotations

import re

DECLARATION = re.compile(r"^declare spir_func (.*?) @(_Z(\d+)(\w+))\((.*)\).*$", re.M)

# {s} is s or u, by the sign of the first parameter.
INTRINSICS = {
    **{name: name for name in "ceil copysign fabs floor fma rint round sqrt trunc".split()},
    "add_sat": "{s}add.sat",
    "sub_sat": "{s}sub.sat",
    "min": "{s}min",
    "max": "{s}max",
    "fmin": "minimumnum",
    "fmax": "maximumnum",
    "mad": "fmuladd",
    "popcount": "ctpop",
    "ldexp": "ldexp",
    "abs": "abs",
    "clz": "ctlz",
    "ctz": "cttz",
    "rotate": "fshl",
}
UPDATES = {"exchange": "xchg", "min": "{u}min", "max": "{u}max"}


def atomic_body(name: str, result: str, values: list[str], is_unsigned: bool) -> str:
    """One work-item runs at a time, so orders and scopes do not matter."""
    operation = re.sub(r"^atom(ic)?_(fetch_)?|_explicit$", "", name)
    if operation == "load":
        return f"%r = load {result}, {values[0]}"
    if operation == "store":
        return f"store {values[1]}, {values[0]}"
    if operation == "cmpxchg":
        return f"%p = cmpxchg {', '.join(values)} seq_cst seq_cst\n" + (
            f"%r = extractvalue {{{result}, i1}} %p, 0"
        )
    if operation == "compare_exchange_strong":
        kind = values[2].split()[0]
        return f"""%e = load {kind}, {values[1]}
            %p = cmpxchg {values[0]}, {kind} %e, {values[2]} seq_cst seq_cst
            %o = extractvalue {{{kind}, i1}} %p, 0
            store {kind} %o, {values[1]}
            %r = extractvalue {{{kind}, i1}} %p, 1"""
    operation = UPDATES.get(operation, operation).format(u="u" if is_unsigned else "")
    return f"%r = atomicrmw {operation} {values[0]}, {values[1]} seq_cst"


def body_of(name: str, result: str, values: list[str], is_unsigned: bool) -> str | None:
    if name.endswith("_fence"):
        return ""
    if name.startswith("atom"):
        return atomic_body(name, result, values, is_unsigned)
    if name == "fmod":
        return f"%r = frem {values[0]}, %a1"
    if name not in INTRINSICS:
        return None
    if name in ("abs", "clz", "ctz"):
        values = [*values, "i1 false"]
    if name == "rotate":
        values = [values[0], *values]
    intrinsic = INTRINSICS[name].format(s="u" if is_unsigned else "s")
    return f"%r = call {result} @llvm.{intrinsic}({', '.join(values)})"


def define(declaration: re.Match[str]) -> str:
    result, symbol, length, rest, parameters = declaration.groups()
    name, codes = rest[: int(length)], rest[int(length) :]
    types = re.sub(r" (zeroext|signext)", "", parameters).split(", ")
    values = [f"{kind} %a{i}" for i, kind in enumerate(types)]
    is_unsigned = re.match(r"(Dv\d+_|P(U3AS\d)?V(U7_Atomic)?)?[htjm]", codes) is not None
    body = body_of(name, result, values, is_unsigned)
    if body is None:
        return declaration[0]
    returned = "void" if result == "void" else f"{result} %r"
    return f"define {result} @{symbol}({', '.join(values)}) {{\n{body}\nret {returned}\n}}"


def with_builtins(ir: str) -> str:
    return DECLARATION.sub(define, ir)
