"""Runs libFuzzer on the parsers that Sprig has: of mangled names, options, metadata and SPIR-V,
and the launch library's reader of modules. Inputs and findings are kept in the build folder."""

from __future__ import annotations

import argparse
import random
import re
import subprocess
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from harness.toolchain import APIS, BUILD, ROOT, SPRIG, TARGET_OPTIONS, Failure, llvm_tool, run

TYPE = re.compile(
    rb"target\(.*?\)|<.*?>|\bptr(?: addrspace\(\d\))?|\b(?:i\d+|half|float|double|void)\b"
)
COMPUTED = [b"ptr", b"ptr addrspace(4)", b"i1", b"i24", b"void"]  # by the kernel in names.c


def outputs_for_tests(*command: object) -> Iterator[bytes]:
    """What the command makes of each OpenCL C file among the tests, if it takes it."""
    for source in sorted((ROOT / "test").rglob("*.cl")):
        with suppress(Failure):
            yield run(*command, "-cl-std=CL2.0", "-O1", source, "-o", "-")


def names() -> Iterator[bytes]:
    """Each builtin that the tests call, with the types of names.c that match its declaration."""
    source = Path(__file__).with_name("names.c").read_bytes().replace(b'\\"', b'"')
    offered = [*TYPE.findall(source[source.index(b"@k(") : source.index(b"{\\n")]), *COMPUTED]
    for text in outputs_for_tests(llvm_tool("clang"), "--target=spirv64", "-S", "-emit-llvm"):
        for result, name, parameters in re.findall(rb"declare (.*) @(\w+)\((.*)\)", text):
            types = [*TYPE.findall(result)[-1:], *TYPE.findall(parameters)]
            if types and set(types) <= set(offered):
                first, *rest = map(offered.index, types)
                yield from (bytes([api, first, len(rest), *rest]) + name for api in (0, 1))


def options() -> Iterator[bytes]:
    for name, values in re.findall(rb"^ +--([\w-]+)\[?=?([^\s\]]*)", run(SPRIG, "--help"), re.M):
        for value in (*values.split(b"|"), b"1", b"1=2", b"k:out", b"2,3,4"):
            yield from (b"target=%s;%s=%s" % (api.encode(), name, value) for api in APIS)


def metadata() -> Iterator[bytes]:
    return (random.Random(seed).randbytes(24) for seed in range(200))


def modules() -> Iterator[bytes]:
    for api in APIS:
        yield from (m for m in outputs_for_tests(SPRIG, *TARGET_OPTIONS[api]) if len(m) < 8000)


def spirv() -> Iterator[bytes]:
    """The first byte is for spirv.c."""
    small = (m for flag in ("-w", "-g") for m in outputs_for_tests(SPRIG, flag) if len(m) < 8000)
    return (bytes([i % 12]) + module for i, module in enumerate(small))


def ptx() -> Iterator[bytes]:
    """Each instruction that the importer's table names, with operands of each kind."""
    table = (ROOT / "import/nvptx/ptx_instructions.c").read_bytes()
    operands = [b"$1, $6", b"$2, $7, -1", b"$3, $8, $8, 0f3f800000", b"{a, b}, [$10+4]"]
    for name in [*re.findall(rb'["|]([a-z][a-z.]+)(?=["|])', table), b"vadd2.u32.u32.u"]:
        for i, rest in enumerate(operands):
            yield b"%c%s%d %s;" % (i, name, 64 if i == 1 else 32, rest)


SEEDS = {seeds.__name__: seeds for seeds in (names, options, metadata, modules, spirv, ptx)}


def fuzz(target: str, seconds: int) -> bool:
    folder = BUILD / "fuzz" / target
    if not folder.exists():
        folder.mkdir(parents=True)
        for i, seed in enumerate(SEEDS[target]()):
            (folder / f"seed{i}").write_bytes(seed)
    flags = [f"-max_total_time={seconds}", f"-artifact_prefix={folder}-", "-timeout=10"]
    command = [str(BUILD / f"test/bin/fuzz-{target}"), *flags, "-close_fd_mask=1", str(folder)]
    return subprocess.run(command).returncode == 0


def main() -> bool:
    parser = argparse.ArgumentParser("./dev fuzz parsers", description=__doc__)
    parser.add_argument("--only", choices=SEEDS, action="append")
    parser.add_argument("--seconds", type=int, default=60, help="for each parser")
    chosen = parser.parse_args()
    return all([fuzz(target, chosen.seconds) for target in chosen.only or SEEDS])


if __name__ == "__main__":
    sys.exit(not main())
