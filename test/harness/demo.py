"""Takes examples/saxpy.cl through the plugin to each API, and runs it where there is a driver."""

from __future__ import annotations

import os
import re
import shlex
import sys
from pathlib import Path

from .toolchain import APIS, BUILD, DRIVERS, LLVM_MAJOR, PLUGIN, ROOT, SPRIG_RUN
from .toolchain import Failure, run, validate

LAUNCH = ["--show-device", "--global=4", "buffer:f32:10,20,30,40", "--print", "iota:f32:4", "f32:2"]
ANSWER = "saxpy.0: 10 22 34 46"


def show(*words: object, environment: dict[str, str] | None = None) -> str:
    print("$", shlex.join(map(str, words)).replace(f"{ROOT}/", ""), flush=True)
    output = run(*words, environment=environment).decode()
    print(output, end="")
    return output


def demonstrate(api: str) -> None:
    print(f"\n== {api}")
    module = f"saxpy.{api}.spv"
    passes = f"-passes=sprig<target={api};out={module}>"
    show(f"opt-{LLVM_MAJOR}", f"-load-pass-plugin={PLUGIN}", passes, "-disable-output", "saxpy.bc")
    validate(Path(module).read_bytes())
    assembly = run("spirv-dis", "--no-color", module).decode().splitlines()
    print(f"{module} is valid. Of the {len(assembly)} lines that spirv-dis shows:")
    for line in filter(re.compile("OpMemoryModel|OpEntryPoint").search, assembly):
        print(" ", line.strip())
    if api == "opencl" and not DRIVERS["pocl"].is_installed:
        print("Not run: `./dev test` installs an OpenCL driver when micromamba is on PATH.")
        return
    # Vulkan's loader is left to find a GPU, or else lavapipe.
    environment = DRIVERS["pocl"].environment
    if ANSWER not in show(SPRIG_RUN, module, *LAUNCH, environment=environment).splitlines():
        raise Failure("wrong", f"expected {ANSWER}")
    print("That is the right answer.")


def main() -> None:
    folder = BUILD / "demo"
    folder.mkdir(exist_ok=True)
    os.chdir(folder)
    print(f"In {folder}:")
    source = ROOT / "examples/saxpy.cl"
    clang = f"clang-{LLVM_MAJOR}"  # the name that a user types
    try:
        show(clang, "--target=spirv64", "-O2", "-emit-llvm", "-c", source, "-o", "saxpy.bc")
        for api in APIS:
            demonstrate(api)
    except Failure as failure:
        sys.exit(str(failure))


if __name__ == "__main__":
    main()
