"""The subject: translates IR with Sprig, validates the module and runs it on a driver."""

from __future__ import annotations

import argparse
import os
import re
import shlex
import signal
import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from subprocess import PIPE, Popen
from threading import Timer

from .case import Shape
from .toolchain import ALL_EXTENSIONS, APIS, CHECKED_LAUNCH, DRIVERS, SPRIG, TARGET_OPTIONS
from .toolchain import TRANSLATE_ONLY, Driver, Failure
from .toolchain import describe, installed_drivers, llvm_tool, run, validate


def translate(source: Path, api: str, flags: Sequence[str] = ()) -> Path:
    """Writes a valid module beside the source."""
    module = source.with_suffix(f".{api}.spv")
    flags = [*TARGET_OPTIONS[api], *(["--spirv-ext=+all"] if ALL_EXTENSIONS else []), *flags]
    run(SPRIG, *flags, source, "-o", module, verdict="refused", crash_verdict="crash")
    validate(module.read_bytes())
    return module


def launch(
    module: Path, driver: Driver, arguments: Sequence[str], patience: float = 120
) -> Iterator[bytes]:
    """The lines that sprig-run prints, as they come. It has `patience` seconds for each."""
    command = [str(driver.runner), str(module), *driver.options, *arguments]
    environment = {**os.environ, **driver.environment}
    with tempfile.TemporaryFile() as errors:
        with Popen(command, stdout=PIPE, stderr=errors, env=environment) as process:
            assert process.stdout
            while True:
                watchdog = Timer(patience, process.kill)
                watchdog.start()
                line = process.stdout.readline()
                watchdog.cancel()
                if not line:
                    break
                yield line
        if process.returncode == -signal.SIGKILL:
            raise Failure("driver failed", f"{driver.name} hung for {patience} s")
        if process.returncode:
            errors.seek(0)
            raise Failure("driver failed", describe(command, process.returncode, errors.read()))


def run_cases(
    module: Path,
    driver: Driver,
    kernels: Sequence[str],
    shape: Shape,
    options: Sequence[str] = (),
    patience: float = 120,
) -> Iterator[bytes]:
    """What each kernel leaves in `out`."""
    data = module.with_suffix(".input")
    data.write_bytes(shape.input)
    out, source = f"zeros:x8:{shape.size}", f"file:x8:{data}"
    if shape.one_buffer:
        out, source = source, "same:0"
    arguments = list(options)
    for kernel in kernels:
        arguments += [f"--kernel={kernel}", f"--global={shape.groups * shape.group_size}"]
        arguments += [f"--local={shape.group_size}", out, "--print", source]
    for line in launch(module, driver, arguments, patience):
        if result := re.fullmatch(r"\w+\.0:(.*)\n", line.decode(errors="replace")):
            yield bytes.fromhex(result[1])


def add_test_options(parser: argparse.ArgumentParser) -> None:
    """The options that say how an execution test is built and where it runs."""
    parser.add_argument("--api", choices=APIS, help="only this API")
    parser.add_argument("--driver", choices=DRIVERS, help="only this driver")
    parser.add_argument("--skip-driver", choices=DRIVERS, action="append", default=[])
    parser.add_argument("--compiler", default=llvm_tool("clang"), help="another clang")
    parser.add_argument("--clang", type=shlex.split, default=[], help="more flags for clang")
    parser.add_argument("--sprig", type=shlex.split, default=[], help="more flags for Sprig")
    parser.add_argument("--vulkan", type=shlex.split, default=[], help="the same, on Vulkan only")


def ir_variants(source: Path, options: argparse.Namespace, scratch: Path) -> Iterator[Path]:
    """IR text in the scratch folder: the source itself, CUDA, or OpenCL C at -O0 and at -O2."""
    if source.suffix in (".cu", ".hip"):
        ir = scratch / f"{source.stem}.ll"
        settings = SPRIG.parent / "../share/sprig/include/cuda/clang.cfg"
        flags = [f"--config={settings}", "--cuda-device-only", "-xcuda"]
        flags += ["-O2", "-includecuda_runtime.h", *options.clang]
        run(options.compiler, *flags, "-S", "-emit-llvm", source, "-o", ir)
        yield ir
        return
    if source.suffix != ".cl":
        (scratch / source.name).write_bytes(source.read_bytes())
        yield scratch / source.name
        return
    for level in ("-O0", "-O2"):
        ir = scratch / f"{source.stem}{level}.ll"
        flags = ["--target=spirv64", "-cl-std=CL1.2", level, *options.clang]
        run(options.compiler, *flags, "-S", "-emit-llvm", source, "-o", ir)
        yield ir


def chosen_apis(options: argparse.Namespace) -> list[str]:
    if options.driver:
        return [DRIVERS[options.driver].api]
    enabled = os.environ.get("SPRIG_APIS", ",".join(APIS)).split(",")
    return [api for api in enabled if options.api in (None, api)]


def flags_for(api: str, options: argparse.Namespace) -> list[str]:
    return [*options.sprig, *(options.vulkan if api == "vulkan" else [])]


def is_chosen(driver: str, options: argparse.Namespace) -> bool:
    return driver not in options.skip_driver and options.driver in (None, driver)


def chosen_drivers(api: str, options: argparse.Namespace) -> list[Driver]:
    drivers = [
        replace(driver, options=CHECKED_LAUNCH)
        for driver in installed_drivers(api, first="intel" if ALL_EXTENSIONS else None)
        if is_chosen(driver.name, options)
    ]
    # Intel's runtime is optional, so it only stands in for PoCL, which has few extensions.
    return drivers[:1] if api == "opencl" else drivers


def report_no_driver() -> None:
    """Nothing was compared. Under lit that makes the test unsupported, and elsewhere it fails."""
    if "SPRIG_NO_DRIVER" not in os.environ:
        raise Failure("not run", "none of the drivers that it asks for is installed")
    Path(os.environ["SPRIG_NO_DRIVER"]).touch()


def modules_and_drivers(ir: Path, options: argparse.Namespace) -> list[tuple[Path, Driver]]:
    """Translates for each chosen API, even one that has no driver."""
    runs = []
    for api in chosen_apis(options):
        module = translate(ir, api, flags_for(api, options))
        runs += [(module, driver) for driver in chosen_drivers(api, options)]
    if TRANSLATE_ONLY:
        return []
    if not runs:
        report_no_driver()
    return runs
