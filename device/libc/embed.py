"""Compile the C library for both sizes of pointer, and write its bitcode as C arrays.

usage: embed.py LLVM_TOOLS_FOLDER OUTPUT SOURCE...
"""

import subprocess
import sys
from pathlib import Path

FLAGS = (
    "-x cl -cl-std=CL2.0 -Werror -O2 -ffreestanding -fno-strict-aliasing -fno-unroll-loops "
    "-fno-vectorize -fno-slp-vectorize -cl-fp32-correctly-rounded-divide-sqrt -c -emit-llvm -o - -"
    " -Wno-atomic-alignment"  # older clangs warn of every atomic, but make the same instruction
)


def bitcode(tools: Path, sources: list[str], width: int) -> bytes:
    text = "".join(f'#include "{source}"\n' for source in sources)
    clang = [str(tools / "clang"), f"--target=spirv{width}", *FLAGS.split()]
    module = subprocess.check_output(clang, input=text.encode())
    # The library's versions and flags must not become those of the module that it joins.
    return subprocess.check_output([tools / "opt", "--strip-named-metadata"], input=module)


def main(tools: str, output: str, *sources: str) -> None:
    lines = ['#include "lowering/libc/bitcode.h"']
    for width in (32, 64):
        data = bitcode(Path(tools), list(sources), width)
        numbers = ",".join(map(str, data))
        lines.append(f"static _Alignas(4) const unsigned char bytes{width}[] = {{{numbers}}};")
        lines.append(f"const Bitcode libc_bitcode{width} = {{bytes{width}, {len(data)}}};")
    Path(output).write_text("\n".join(lines) + "\n")


if __name__ == "__main__":
    main(*sys.argv[1:])
