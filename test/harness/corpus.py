"""Compiles the OpenCL kernels that ship in Debian packages to bitcode.

They belong to their authors, so they stay in the cache and out of the repository.
"""

from __future__ import annotations

import os
import re
import subprocess
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from itertools import product
from pathlib import Path
from urllib.parse import quote

from .toolchain import CACHE, LLVM_MAJOR, ROOT, llvm_tool

# spir64 has no native integer widths, so its optimiser invents i2, i33 and the like.
FLAVOURS = {
    "O0": ["--target=spirv64", "-O0", "-fgnu89-inline"],  # or `inline` functions are undefined
    "O2": ["--target=spirv64", "-O2"],
    "spir-O3": ["--target=spir64", "-O3"],
}


@dataclass(frozen=True)
class Source:
    name: str
    path: Path
    flags: tuple[str, ...] = ()


@dataclass(frozen=True)
class Set:
    package: str
    sources: Callable[[Path], Iterable[Source]]
    flavours: tuple[str, ...] = tuple(FLAVOURS)


def unpack(package: str) -> Path:
    """Downloads and unpacks a Debian package without installing it."""
    root = CACHE / "packages" / package
    if not root.is_dir():
        root.parent.mkdir(parents=True, exist_ok=True)
        subprocess.run(["apt-get", "download", "-qq", package], cwd=root.parent, check=True)
        deb = next(root.parent.glob(f"{package}_*.deb"))
        partial = root.with_suffix(".partial")
        subprocess.run(["dpkg", "-x", deb, partial], check=True)
        partial.rename(root)
        deb.unlink()
    return root


def every_cl(root: Path) -> Iterable[Source]:
    for path in sorted(root.rglob("*.cl")):
        if path.parent.name != "fail":
            yield Source(f"{path.parent.name}-{path.stem}", path)


def hashcat(root: Path) -> Iterable[Source]:
    folder = root / "usr/share/hashcat/OpenCL"
    defines = (
        "KERNEL_STATIC XM2S(x)=#x M2S(x)=XM2S(x) LOCAL_MEM_TYPE=1 VENDOR_ID=64 VECT_SIZE=1 "
        "DEVICE_TYPE=4 DGST_R0=0 DGST_R1=1 DGST_R2=2 DGST_R3=3 DGST_ELEM=8 KERN_TYPE=0 "
        "ATTACK_EXEC=11 ATTACK_KERN=0 ATTACK_MODE=0"
    )
    flags = tuple(f"-D{define}" for define in (*defines.split(), f"INCLUDE_PATH={folder}"))
    for kernel in ("m00000_a0-pure", "m01700_a3-pure", "m06211-pure", "m11600-pure"):
        yield Source(kernel, folder / f"{kernel}.cl", flags)


def kernel_names(bitcode: Path) -> list[str]:
    disassemble = [llvm_tool("llvm-dis"), str(bitcode), "-o", "-"]
    text = subprocess.check_output(disassemble, text=True, errors="replace")
    return re.findall(r"^define .*spir_kernel .*?@([\w.$]+)\(", text, re.MULTILINE)


def compile_one(source: Source, flavour: str, flags: Sequence[str], folder: Path) -> None:
    """Writes NAME.FLAVOUR.bc and, beside it, the names of its kernels. Skips what clang rejects."""
    out = folder / f"{source.name}.{flavour}.bc"
    if out.with_suffix(".kernels").exists():
        return
    clang = [llvm_tool("clang"), *FLAVOURS[flavour], "-cl-std=CL1.2", "-w", "-emit-llvm", "-c"]
    clang += [f"-I{source.path.parent}", *source.flags, *flags, str(source.path), "-o", str(out)]
    if subprocess.run(clang, stderr=subprocess.DEVNULL).returncode:
        return
    if kernels := kernel_names(out):
        out.with_suffix(".kernels").write_text("\n".join(kernels) + "\n")
    else:
        out.unlink()


SETS = {
    "darktable": Set("darktable", every_cl),
    "ufo": Set("ufo-filters-data", every_cl),
    "pocl": Set("pocl-tests", every_cl),
    "hashcat": Set("hashcat-data", hashcat, ("O0", "O2")),
    "piglit": Set("piglit", every_cl, ("O0", "O2")),
}


def build(name: str, flags: Sequence[str] = ()) -> Path:
    """The folder of a set's modules, which are compiled on first use, with more flags for clang."""
    newest = int((ROOT / "cmake/llvm-versions").read_text().split()[0])
    stem = "corpus" if LLVM_MAJOR == newest else f"corpus-llvm{LLVM_MAJOR}"
    folder = CACHE / quote("".join([stem, *flags]), safe="=") / name
    if not (folder / "complete").exists():
        print(f"Compiling the {name} set into {folder}", flush=True)
        folder.mkdir(parents=True, exist_ok=True)
        sources = SETS[name].sources(unpack(SETS[name].package))
        jobs = product(sources, SETS[name].flavours, [flags], [folder])
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            list(pool.map(lambda job: compile_one(*job), jobs))
        (folder / "complete").touch()
    return folder


def modules(names: Iterable[str], pattern: str = "*.bc", flags: Sequence[str] = ()) -> list[Path]:
    """Each name is that of a set, or the path of a folder."""
    folders = (build(name, flags) if name in SETS else Path(name) for name in names)
    return [module for folder in folders for module in sorted(folder.glob(pattern))]
