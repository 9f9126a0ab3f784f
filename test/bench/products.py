"""Modules in which two sizes grow together, so that a cost which is their product is quadratic.

usage: python -m bench.products SHAPE SIZE    (prints the IR of its first input)
"""

from __future__ import annotations

import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from .shapes import GLOBAL, call, function, kernel, lines, store

LOCAL, GENERIC = "ptr addrspace(3)", "ptr addrspace(4)"


def chain(n: int, step: str = "") -> str:
    """f0 calls f1, and so on."""
    links = lines(function(i, f"{step}\n{call(i + 1)}") for i in range(n))
    return links + function(n, store(1)) + "\n"


def kernels(n: int, body: Callable[[int], str]) -> str:
    return lines(kernel(body(i), f"k{i}") for i in range(n))


def shared_helpers(n: int) -> str:
    return chain(n, store(2)) + kernels(n, lambda _: call(0))


def shared_chain(n: int) -> str:
    """The functions take no pointer, and each asks for the work-item's id."""
    links = (
        f"define internal spir_func i64 @f{i}() {{\n%id = call spir_func i64 @_Z12get_local_idj"
        f"(i32 0)\n%v = call spir_func i64 @f{i + 1}()\n%s = add i64 %id, %v\nret i64 %s\n}}"
        for i in range(n)
    )
    ends = f"define internal spir_func i64 @f{n}() {{\nret i64 1\n}}\n"
    ends += "declare spir_func i64 @_Z12get_local_idj(i32)\n"
    body = f"%v = call spir_func i64 @f0()\nstore i64 %v, {GLOBAL} %out"
    return lines(links) + ends + kernels(n, lambda _: body)


def local_arrays(n: int) -> str:
    return lines(f"@a{i} = internal addrspace(3) global [2 x i32] undef" for i in range(n))


def shared_local_helpers(n: int) -> str:
    """Each kernel passes a local array of its own."""
    helpers = chain(n, store(2)).replace(GLOBAL, LOCAL)
    callers = kernels(n, lambda i: f"call spir_func void @f0({LOCAL} @a{i})")
    return local_arrays(n) + helpers + callers


def selects(n: int, pointer: str, root: str) -> str:
    """%p{n} may be any of the roots."""
    steps = (
        f"%c{i} = icmp eq i32 %x, {i}\n"
        f"%p{i + 1} = select i1 %c{i}, {pointer} {root}{i}, {pointer} %p{i}"
        for i in range(n)
    )
    return f"%p0 = getelementptr i32, {pointer} {root}0, i32 1\n{lines(steps)}"


def local_selects(n: int) -> str:
    return local_arrays(n) + kernel(f"{selects(n, LOCAL, '@a')}store i32 1, {LOCAL} %p{n}")


def private_selects(n: int) -> str:
    slots = lines(f"%a{i} = alloca [2 x i32]" for i in range(n))
    stores = lines(f"store i32 {i}, ptr %p{i}" for i in range(n))
    return kernel(slots + selects(n, "ptr", "%a") + stores)


def many_roots(n: int) -> str:
    accesses = (
        f"%v{i} = load i32, {LOCAL} %p{n}\nstore i32 %v{i}, {LOCAL} %p{i}" for i in range(n)
    )
    return local_arrays(n) + kernel(selects(n, LOCAL, "@a") + lines(accesses))


def stored_roots(n: int) -> str:
    """Pointers to all the arrays are in one table, and each that is loaded is asked its space."""
    fills = (
        f"%s{i} = getelementptr {GENERIC}, ptr %table, i32 {i}\n"
        f"store {GENERIC} addrspacecast ({LOCAL} @a{i} to {GENERIC}), ptr %s{i}"
        for i in range(n)
    )
    uses = (
        f"%p{i} = load {GENERIC}, ptr %s{i}\n"
        f"%q{i} = call spir_func {LOCAL} @__to_local({GENERIC} %p{i})\nstore i32 1, {LOCAL} %q{i}"
        for i in range(n)
    )
    body = f"%table = alloca [{n} x {GENERIC}]\n{lines(fills)}{lines(uses)}"
    return local_arrays(n) + kernel(body) + f"declare spir_func {LOCAL} @__to_local({GENERIC})\n"


def indirect_calls(n: int) -> str:
    table = ", ".join(f"ptr @f{i}" for i in range(n))
    calls = (
        f"%i{i} = xor i32 %x, {i}\n%s{i} = getelementptr ptr, {GLOBAL} @table, i32 %i{i}\n"
        f"%t{i} = load ptr, {GLOBAL} %s{i}\ncall spir_func void %t{i}({GLOBAL} %out)"
        for i in range(n)
    )
    functions = lines(function(i, store(i)) for i in range(n))
    return f"@table = internal addrspace(1) constant [{n} x ptr] [{table}]\n{functions}" + kernel(
        lines(calls)
    )


def formats_in(space: int, n: int) -> str:
    """Each helper prints the format that it is given, and passes it on."""
    text = f"ptr addrspace({space})"
    texts = (
        f'@t{i} = private addrspace({space}) constant [10 x i8] c"{i:05} %d\\0A\\00"'
        for i in range(n)
    )
    helpers = (
        f"define internal spir_func void @f{i}({text} %t) {{\n"
        f"call spir_func i32 ({text}, ...) @printf({text} %t, i32 {i})\n"
        + (f"call spir_func void @f{i + 1}({text} %t)\n" if i + 1 < n else "")
        + "ret void\n}"
        for i in range(n)
    )
    calls = lines(f"call spir_func void @f0({text} @t{i})" for i in range(n))
    return lines(texts) + lines(helpers) + kernel(calls) + f"declare i32 @printf({text}, ...)\n"


def formats(n: int) -> str:
    return formats_in(2, n)


def c_formats(n: int) -> str:
    return formats_in(1, n)


def ring(n: int) -> str:
    """Each variable points at the next."""
    links = (f"@g{i} = addrspace(1) global {GLOBAL} @g{(i + 1) % n}" for i in range(n))
    return lines(links) + kernels(
        n, lambda i: f"%p = load {GLOBAL}, {GLOBAL} @g{i}\nstore i32 %x, {GLOBAL} %p"
    )


def local_arguments(n: int) -> str:
    return lines(
        f"define spir_kernel void @k{i}({LOCAL} %a) {{\nstore volatile i32 1, {LOCAL} %a\n"
        "ret void\n}"
        for i in range(n)
    )


def filled_locals(n: int) -> str:
    """Each kernel has a local array with an initialiser."""
    arrays = local_arrays(n).replace("undef", "zeroinitializer")
    return arrays + kernels(n, lambda i: f"%v = load i32, {LOCAL} @a{i}\n{store('%v')}")


def looping_kernels(n: int) -> str:
    """Two loops bring a driver's workaround into each kernel."""
    loops = "br label %a\na:\n%c = icmp eq i32 %x, 0\nbr i1 %c, label %a, label %b\n"
    loops += f"b:\n{call(0)}\nbr i1 %c, label %b, label %end\nend:"
    return chain(n) + kernels(n, lambda _: loops)


def allocating_kernels(n: int) -> str:
    step = f"%p = call {GENERIC} @malloc(i64 4)\nstore i32 1, {GENERIC} %p"
    return chain(n, step) + kernels(n, lambda _: call(0)) + f"declare {GENERIC} @malloc(i64)\n"


def other_gpu(n: int, convention: str, lane: str) -> str:
    """Kernels share helpers that take a flat pointer, and use an id and local memory."""
    step = f"%id = call i32 @{lane}()\nstore i32 %id, {LOCAL} @a0\nstore i32 %id, ptr %out"
    module = chain(n, step) + kernels(n, lambda _: call(0))
    module = module.replace(GLOBAL, "ptr").replace("spir_func ", "")
    return local_arrays(1) + module.replace("spir_kernel", convention) + f"declare i32 @{lane}()\n"


def nvptx_helpers(n: int) -> str:
    return other_gpu(n, "ptx_kernel", "llvm.nvvm.read.ptx.sreg.tid.x")


def amdgcn_helpers(n: int) -> str:
    return other_gpu(n, "amdgpu_kernel", "llvm.amdgcn.workitem.id.x")


def linked_inputs(n: int) -> list[str]:
    """Each has a kernel, and a type of its own."""

    def module(i: int) -> str:
        body = f"%p = getelementptr %s{i}, {GLOBAL} %out, i32 %x\nstore i32 1, {GLOBAL} %p"
        return f"%s{i} = type {{i32, [{i + 1} x i8]}}\n" + kernel(body, f"k{i}")

    return [module(i) for i in range(n)]


Writer = Callable[[int], "str | list[str]"]


@dataclass
class Product:
    write: Writer
    flags: Sequence[str] = ()
    triple: str = "spirv64"

    def inputs(self, size: int) -> list[str]:
        written = self.write(size)
        bodies = [written] if isinstance(written, str) else written
        return [f'target triple = "{self.triple}"\n{body}' for body in bodies]


PLAIN: list[Writer] = [
    *(shared_helpers, shared_chain, shared_local_helpers, local_selects, private_selects),
    *(many_roots, stored_roots, indirect_calls, formats, c_formats, ring, local_arguments),
    *(filled_locals, looping_kernels, allocating_kernels, linked_inputs),
]
PRODUCTS = {
    **{shape.__name__: Product(shape) for shape in PLAIN},
    "reported_chain": Product(shared_chain, ["--report"]),
    "checked_helpers": Product(shared_helpers, ["--check=bounds"]),
    "checked_roots": Product(many_roots, ["--check=bounds"]),
    "checked_privates": Product(private_selects, ["--check=bounds"]),
    "nvptx_helpers": Product(nvptx_helpers, triple="nvptx64-nvidia-cuda"),
    "amdgcn_helpers": Product(amdgcn_helpers, triple="amdgcn-amd-amdhsa"),
}

if __name__ == "__main__":
    print(PRODUCTS[sys.argv[1]].inputs(int(sys.argv[2]))[0])
