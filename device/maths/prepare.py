"""Make the maths library's IR from the sources in this folder and the parts of libclc they call.

The IR is edited as text. An edit that finds nothing to change stops the build, because it means
that clang or libclc now writes something else.

usage: prepare.py LLVM_TOOLS_FOLDER LIBCLC_FILE OUTPUT SOURCE...
"""

import re
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

import constants

WIDTHS = {"float": 32, "double": 64}
ARGUMENT = r"(?:float|double)(?: noundef)? ([^ ,)]+)"
FMA = re.compile(rf"@llvm\.fma\.f\d+\({ARGUMENT}, {ARGUMENT}, {ARGUMENT}\)")
ENTRY = re.compile(r"^define.* (\w+) (@__sprig_\w+)\((.*?)\)", re.MULTILINE)


def require(condition: object, what: str) -> None:
    if not condition:
        sys.exit(f"{__file__}: the IR is not as expected: {what}")


def replace(pattern: str, new: str | Callable[[re.Match[str]], str], text: str) -> str:
    text, count = re.subn(pattern, new, text, flags=re.MULTILINE)
    require(count, f"nothing matches {pattern}")
    return text


def forbid(pattern: str, text: str) -> None:
    """Catches an edit that changed some of its places and missed others."""
    found = re.search(rf"^.*(?:{pattern}).*", text, flags=re.MULTILINE)
    require(not found, f"an edit missed: {found and found[0].strip()}")


class Tools:
    def __init__(self, folder: str) -> None:
        self.folder = Path(folder)

    def run(self, name: str, *arguments: str, text: str = "") -> str:
        command = [str(self.folder / name), *arguments]
        return subprocess.check_output(command, input=text, text=True)

    def compile(self, sources: tuple[str, ...], width: int) -> list[str]:
        headers = Path(f"maths{width}")
        headers.mkdir(exist_ok=True)
        (headers / "constants.h").write_text(constants.header(width))
        flags = "--target=spirv64 -Werror -O1 -Xclang -disable-llvm-passes -S -emit-llvm -o -"
        options = [*flags.split(), f"-DWIDTH={width}", f"-I{headers}"]
        return [self.run("clang", *options, source) for source in sources]

    def link(self, modules: list[str]) -> str:
        with tempfile.TemporaryDirectory() as folder:
            files = [Path(folder, f"{i}.ll") for i in range(len(modules))]
            for file, module in zip(files, modules):
                file.write_text(module)
            return self.run("llvm-link", "-S", "--suppress-warnings", *map(str, files))


def with_fma_chosen(body: str) -> str:
    """libclc takes every fma to be fused. That matters only where one finds what a rounding lost:
    its addend is its own product, or a factor is a quotient of its addend."""
    arithmetic = r"(%\S+) = (fneg|fmul|fdiv) "
    made_by: dict[str, tuple[str, list[str]]] = {
        result: (opcode, re.findall(r"[^ ,]+", operands))
        for result, opcode, operands in re.findall(
            arithmetic + r"(?:[a-z]+ )*?(?:float|double) ([^!\n]*)", body
        )
    }
    require(len(made_by) == len(re.findall(arithmetic, body)), "arithmetic of an unknown form")

    def unsigned(value: str) -> str:
        opcode, operands = made_by.get(value, ("", []))
        return operands[0] if opcode == "fneg" else value

    def operands_of(wanted: str, value: str) -> list[str]:
        opcode, operands = made_by.get(value, ("", []))
        return [unsigned(operand) for operand in operands] if opcode == wanted else []

    def choose(call: re.Match[str]) -> str:
        a, b, c = map(unsigned, call.groups())
        cancels = (
            operands_of("fmul", c) in ([a, b], [b, a])
            or operands_of("fdiv", a) == [c, b]
            or operands_of("fdiv", b) == [c, a]
        )
        callee = "__sprig_residual_" if cancels else "llvm.fmuladd."
        return call[0].replace("llvm.fma.", callee)

    return FMA.sub(choose, body)


def retargeted(module: str) -> str:
    """NVPTX's IR as SPIR's: another constant address space, and no target's attributes."""
    module = replace(r"^target .*", "", module)
    module = replace(r"^![a-z].*", "", module)  # named metadata
    module = replace(r'"target-features"="[^"]*"', "", module)
    module = replace(r"addrspace\(4\)", "addrspace(2)", module)
    module = replace(r"(?s)^define.*?^}", lambda f: with_fma_chosen(f[0]), module)
    forbid(r"call .*@llvm\.fma\.", module)
    require("@__sprig_residual_" in module, "no fma must be fused")
    for type_name, width in WIDTHS.items():
        parameters = ", ".join([type_name] * 3)
        module += f"declare {type_name} @__sprig_residual_f{width}({parameters})\n"
    return module


def with_kernel(module: str) -> str:
    """Adds a kernel that calls each entry, since Sprig translates only what a kernel reaches."""
    entries = ENTRY.findall(module)
    defined = re.findall(r"^define.*@__sprig_", module, flags=re.MULTILINE)
    require(entries and len(entries) == len(defined), "an entry of an unknown form, or none")
    lines = ["define spir_kernel void @entries(ptr addrspace(1) %p) {"]
    for i, (result, name, parameters) in enumerate(entries):
        types = [parameter.split()[0] for parameter in parameters.split(",")]
        for j, t in enumerate(types):
            lines.append(f"%a{i}.{j} = load volatile {t}, ptr addrspace(1) %p")
        arguments = ", ".join(f"{t} %a{i}.{j}" for j, t in enumerate(types))
        lines.append(f"%r{i} = call {result} {name}({arguments})")
        lines.append(f"store volatile {result} %r{i}, ptr addrspace(1) %p")
    return "\n".join([module, *lines, "ret void", "}", ""])


def main(folder: str, libclc: str, output: str, *sources: str) -> None:
    tools = Tools(folder)
    ours = tools.link([ir for width in WIDTHS.values() for ir in tools.compile(sources, width)])
    ours = replace("spir_func ", "", ours)  # as libclc has it
    wanted = re.findall(r"^declare.*@(_Z\d+[a-z]\w*)", ours, flags=re.MULTILINE)
    require(wanted, "nothing calls libclc")
    functions = [f"--func={name}" for name in wanted]
    theirs = tools.run("llvm-extract", "-S", "--rglob=TBL|TWO_TO", *functions, libclc)
    linked = with_kernel(tools.link([ours, retargeted(theirs)]))
    # Everything is inlined into the entries, and they into nothing.
    names = [name[1:] for _, name, _ in ENTRY.findall(linked)]
    optimised = tools.run(
        "opt",
        "-S",
        "-passes=forceattrs,internalize,default<O2>",
        "-inline-threshold=100000",
        "-vectorize-slp=false",
        "-indvars-widen-indvars=false",  # which would need shaderInt64
        f"-internalize-public-api-list=entries,{','.join(names)}",
        *(f"-force-attribute={name}:noinline" for name in names),
        text=linked,
    )
    forbid(r"^declare.*@_Z\d+[a-z]", optimised)
    Path(output).write_text(replace(" noinline", "", optimised))


if __name__ == "__main__":
    main(*sys.argv[1:])
