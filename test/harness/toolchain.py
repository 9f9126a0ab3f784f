"""Where the programs and drivers under test are, and how to run a program."""

from __future__ import annotations

import os
import platform
import shlex
import subprocess
import tempfile
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("SPRIG_BUILD", ROOT / "build")).resolve()
CACHE = Path(os.environ.get("SPRIG_CACHE", Path.home() / ".cache/sprig")).resolve()

SPRIG = BUILD / "bin/sprig"
SPRIG_RUN = BUILD / "bin/sprig-run"
CPU_TIMED_RUN = BUILD / "test/bin/cpu-timed-run"
PLUGIN = BUILD / "lib/libSprig.so"

LLVM_MAJOR = int((BUILD / "test/llvm-major").read_text())
LLVM_TOOLS = (BUILD / "test/llvm-tools").resolve()

RECENT_SPIRV_TOOLS = CACHE / "spirv-tools/bin"
SYSTEM_LAYERS = Path("/usr/share/vulkan/explicit_layer.d")
RECENT_LAYERS = CACHE / "layers/share/vulkan/explicit_layer.d"

# Set by lit's parameters of these names.
TRANSLATE_ONLY = "SPRIG_TRANSLATE_ONLY" in os.environ
ALL_EXTENSIONS = "SPRIG_ALL_EXTENSIONS" in os.environ
# A kit has no validator. Its tests' modules were validated when it was packed.
IN_KIT = "SPRIG_IN_KIT" in os.environ
# In another project's suite: the APIs on which the machine's own drivers can launch a kernel.
SYSTEM_DRIVERS = os.environ.get("SPRIG_SYSTEM_DRIVERS")
# Such a machine need not have Vulkan's validation layers.
CHECKED_LAUNCH = ("--validate",) if SYSTEM_DRIVERS is None else ()

APIS = ("opencl", "vulkan")
TARGET_OPTIONS: dict[str, list[str]] = {"opencl": [], "vulkan": ["--target=vulkan"]}


def llvm_tool(name: str) -> str:
    """The path of a tool of the LLVM that the build uses."""
    return str(LLVM_TOOLS / name)


@dataclass(frozen=True)
class Driver:
    name: str
    api: str
    manifest: Path | None  # without one, the loader chooses
    layers: Path | None = None  # where the validation layers are, if they are not the system's
    runner: Path = SPRIG_RUN
    options: tuple[str, ...] = ()  # for the runner

    @property
    def is_installed(self) -> bool:
        return bool(self.manifest and self.manifest.exists())

    @property
    def environment(self) -> dict[str, str]:
        """Makes the API's loader choose this driver."""
        if not self.manifest:
            return {}
        if self.api == "vulkan":
            layers = self.layers if self.layers and self.layers.exists() else SYSTEM_LAYERS
            return {"VK_ICD_FILENAMES": str(self.manifest), "VK_LAYER_PATH": str(layers)}
        # PoCL's default way of running a work-group crashes on many barriers in loops.
        return {"OCL_ICD_VENDORS": str(self.manifest), "POCL_WORK_GROUP_METHOD": "cbs"}


LAVAPIPE = f"share/vulkan/icd.d/lvp_icd.{platform.machine()}.json"

# For each API, the first is the subject and the second gives a second opinion.
DRIVERS = {
    driver.name: driver
    for driver in (
        Driver("pocl", "opencl", CACHE / "pocl/etc/OpenCL/vendors"),
        Driver("intel", "opencl", CACHE / "intel/etc/OpenCL/vendors"),
        Driver("recent-lavapipe", "vulkan", CACHE / "lavapipe" / LAVAPIPE, RECENT_LAYERS),
        Driver("lavapipe", "vulkan", Path("/usr") / LAVAPIPE),
    )
}


def installed_drivers(api: str, first: str | None = None) -> list[Driver]:
    if SYSTEM_DRIVERS is not None:
        return [Driver(f"system-{api}", api, None)] if api in SYSTEM_DRIVERS else []
    drivers = (d for d in DRIVERS.values() if d.api == api and d.is_installed)
    return sorted(drivers, key=lambda driver: driver.name != first)


class Failure(Exception):
    """A step went wrong. The verdict is a word or two that says how."""

    def __init__(self, verdict: str, detail: str) -> None:
        super().__init__(verdict, detail)
        self.verdict = verdict
        self.detail = detail

    def __str__(self) -> str:
        return f"{self.verdict}: {self.detail}"


def describe(command: list[str], status: int, errors: bytes) -> str:
    message = errors.decode(errors="replace").strip()[:4000] or f"exit status {status}"
    return f"{message}\n{shlex.join(command)[:1000]}"


def run(
    *words: object,
    verdict: str = "tool failed",
    crash_verdict: str | None = None,
    stdin: bytes = b"",
    environment: Mapping[str, str] | None = None,
    timeout: float = 120,
) -> bytes:
    """Returns the command's output, or raises a Failure. Running out of time counts as a crash."""
    command = [str(word) for word in words]
    try:
        done = subprocess.run(
            command,
            input=stdin,
            capture_output=True,
            env={**os.environ, **(environment or {})},
            timeout=timeout,
        )
    except subprocess.TimeoutExpired:
        raise Failure(crash_verdict or verdict, f"{command[0]} hung for {timeout} s") from None
    if done.returncode:
        verdict = crash_verdict if crash_verdict and done.returncode < 0 else verdict
        raise Failure(verdict, describe(command, done.returncode, done.stderr))
    return done.stdout


def validate(module: bytes) -> None:
    """Raises a Failure unless the module is valid in the environment that it claims."""
    if IN_KIT:
        return
    with tempfile.NamedTemporaryFile() as file:
        Path(file.name).write_bytes(module)
        path = f"{RECENT_SPIRV_TOOLS}:{os.environ['PATH']}"
        script = Path(__file__).with_name("validate")
        run(script, file.name, verdict="invalid", environment={"PATH": path})
