"""Modules of a given size, in each shape that could make a translator take quadratic time.

usage: python -m bench.shapes SHAPE SIZE    (prints the IR)
"""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterable

GLOBAL = "ptr addrspace(1)"


def lines(pieces: Iterable[str]) -> str:
    return "".join(f"{piece}\n" for piece in pieces)


def kernel(body: str, name: str = "k") -> str:
    return (
        f"define spir_kernel void @{name}({GLOBAL} %out, {GLOBAL} %in) {{\n"
        f"entry:\n%x = load i32, {GLOBAL} %in\n{body}\nret void\n}}\n"
    )


def store(value: object) -> str:
    return f"store volatile i32 {value}, {GLOBAL} %out"


def branch(i: int, yes: str, no: str) -> str:
    return f"%c{i} = icmp eq i32 %x, {i}\nbr i1 %c{i}, label %{yes}, label %{no}"


def long_block(n: int) -> str:
    steps = (f"%v{i + 1} = {('mul', 'xor')[i % 2]} i32 %v{i}, %x" for i in range(n))
    return kernel(f"%v0 = add i32 %x, 1\n{lines(steps)}{store(f'%v{n}')}")


def wide_integers(n: int) -> str:
    steps = (f"%v{i + 1} = {('add', 'mul')[i % 2]} i96 %v{i}, %v0" for i in range(n))
    return kernel(f"%v0 = sext i32 %x to i96\n{lines(steps)}store i96 %v{n}, {GLOBAL} %out")


def builtin_calls(n: int) -> str:
    calls = (f"%v{i + 1} = call spir_func i32 @_Z3maxii(i32 %v{i}, i32 %x)" for i in range(n))
    body = f"%v0 = add i32 %x, 1\n{lines(calls)}{store(f'%v{n}')}"
    return kernel(body) + "declare spir_func i32 @_Z3maxii(i32, i32)\n"


def pointer_phis(n: int) -> str:
    """The type arrives at the end of the chain."""
    blocks = (
        f"b{i}:\n%q{i} = getelementptr i8, {GLOBAL} %p{i}, i64 4\n{branch(i, f's{i}', f'j{i}')}\n"
        f"s{i}:\nbr label %j{i}\n"
        f"j{i}:\n%p{i + 1} = phi {GLOBAL} [%p{i}, %b{i}], [%q{i}, %s{i}]\nbr label %b{i + 1}"
        for i in range(n)
    )
    start = f"%p0 = getelementptr i8, {GLOBAL} %out, i64 4\nbr label %b0\n"
    return kernel(f"{start}{lines(blocks)}b{n}:\nstore i32 1, {GLOBAL} %p{n}")


def many_loops(n: int) -> str:
    loops = (f"b{i}:\n{store(i)}\n{branch(i, f'b{i}', f'b{i + 1}')}" for i in range(n))
    return kernel(f"br label %b0\n{lines(loops)}b{n}:")


def deep_nest(n: int) -> str:
    heads = (f"h{i}:\n{store(i)}\nbr label %h{i + 1}" for i in range(n))
    tails = (f"t{i + 1}:\n{branch(i, f'h{i}', f't{i}')}" for i in range(n))
    return kernel(f"br label %h0\n{lines(heads)}h{n}:\nbr label %t{n}\n{lines(tails)}t0:")


def wide_switch(n: int) -> str:
    cases = " ".join(f"i32 {3 * i}, label %b{i}" for i in range(n))
    blocks = lines(f"b{i}:\nbr label %end" for i in range(n))
    incoming = "".join(f", [{i % 7}, %b{i}]" for i in range(n))
    return kernel(
        f"switch i32 %x, label %end [{cases}]\n{blocks}"
        f"end:\n%v = phi i32 [9, %entry]{incoming}\n{store('%v')}"
    )


def early_exits(n: int) -> str:
    tests = (f"b{i}:\n{store(i)}\n{branch(i, 'end', f'b{i + 1}')}" for i in range(n))
    return kernel(f"br label %b0\n{lines(tests)}b{n}:\nbr label %end\nend:")


def irreducible(n: int) -> str:
    cycles = (
        f"b{i}:\n{branch(3 * i, f'l{i}', f'r{i}')}\n"
        f"l{i}:\n{store(i)}\n{branch(3 * i + 1, f'r{i}', f'b{i + 1}')}\n"
        f"r{i}:\n{branch(3 * i + 2, f'l{i}', f'b{i - i % 8}')}"
        for i in range(n)
    )
    return kernel(f"br label %b0\n{lines(cycles)}b{n}:")


def function(i: int, body: str) -> str:
    return f"define internal spir_func void @f{i}({GLOBAL} %out) {{\n{body}\nret void\n}}"


def call(i: int) -> str:
    return f"call spir_func void @f{i}({GLOBAL} %out)"


def many_functions(n: int) -> str:
    return lines(function(i, store(i)) for i in range(n)) + kernel(lines(map(call, range(n))))


def call_chain(n: int) -> str:
    chain = lines(function(i, call(i + 1)) for i in range(n))
    return chain + function(n, store(1)) + "\n" + kernel(call(0))


def many_kernels(n: int) -> str:
    return lines(kernel(store(i), f"k{i}") for i in range(n))


def many_variables(n: int) -> str:
    slots = (f"%a{i} = alloca [2 x i32]" for i in range(n))
    uses = (
        f"%p{i} = getelementptr i32, ptr %a{i}, i32 %x\nstore i32 {i}, ptr %p{i}\n"
        f"%v{i} = load i32, ptr %a{i}\n{store(f'%v{i}')}"
        for i in range(n)
    )
    return kernel(lines(slots) + lines(uses))


def table_lookup(name: str) -> str:
    return kernel(
        f"%p = getelementptr i32, ptr addrspace(2) @{name}, i32 %x\n"
        f"%v = load i32, ptr addrspace(2) %p\n{store('%v')}"
    )


def initialiser(n: int) -> str:
    values = ", ".join(f"i32 {i * 7919 % 100003}" for i in range(10 * n))
    return f"@t = addrspace(2) constant [{10 * n} x i32] [{values}]\n" + table_lookup("t")


def linked_types(n: int) -> str:
    """Each struct points at the next."""
    types = lines(f"%s{i} = type {{ptr, [{i + 1} x i8]}}" for i in range(n + 1))
    slots = lines(f"%a{i} = alloca %s{i}" for i in range(n + 1))
    links = lines(f"store volatile ptr %a{i + 1}, ptr %a{i}" for i in range(n))
    return types + kernel(slots + links)


def expressions(n: int) -> str:
    """Constant expressions, each fifty deep."""

    def nested(i: int) -> str:
        text = f"ptrtoint ({GLOBAL} @g to i64)"
        for depth in range(50):
            text = f"{('add', 'xor')[depth % 2]} (i64 {text}, i64 {i + depth + 1})"
        return f"store volatile i64 {text}, {GLOBAL} %out"

    return "@g = addrspace(1) global i32 0\n" + kernel(lines(map(nested, range(n // 10))))


SHAPES: dict[str, Callable[[int], str]] = {
    shape.__name__: shape
    for shape in (
        *(long_block, wide_integers, builtin_calls, pointer_phis, many_loops, deep_nest),
        *(wide_switch, early_exits, irreducible, many_functions, call_chain, many_kernels),
        *(many_variables, initialiser, linked_types, expressions),
    )
}


def module(shape: str, size: int) -> str:
    return f'target triple = "spirv64"\n{SHAPES[shape](size)}'


if __name__ == "__main__":
    print(module(sys.argv[1], int(sys.argv[2])))
