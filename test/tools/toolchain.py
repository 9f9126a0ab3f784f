"""Where the programs and drivers under test are, and how to run a program."""

from __future__ import annotations

import os
import platform
import shlex
import subprocess
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("SPRIG_BUILD", ROOT / "build")).resolve()
CACHE = Path(os.environ.get("SPRIG_CACHE", Path.home() / ".cache/sprig")).resolve()

SPRIG = BUILD / "bin/sprig"
SPRIG_RUN = BUILD / "bin/sprig-run"
PLUGIN = BUILD / "lib/libSprig.so"

HAS_RECENT_SPIRV_TOOLS = (CACHE / "spirv-tools/bin/spirv-val").exists()
SPIRV_VAL = CACHE / "spirv-tools/bin/spirv-val" if HAS_RECENT_SPIRV_TOOLS else Path("spirv-val")

APIS = ("opencl", "vulkan")
VALIDATOR_OPTIONS = {"opencl": [], "vulkan": ["--target-env", "vulkan1.3"]}


@dataclass(frozen=True)
class Driver:
    name: str
    api: str
    manifest: Path

    @property
    def environment(self) -> dict[str, str]:
        """The variable that makes the API's loader choose this driver."""
        variable = "OCL_ICD_VENDORS" if self.api == "opencl" else "VK_ICD_FILENAMES"
        return {variable: str(self.manifest)}


LAVAPIPE = f"share/vulkan/icd.d/lvp_icd.{platform.machine()}.json"

# For each API, the first is the subject and the second gives a second opinion.
DRIVERS = {
    driver.name: driver
    for driver in (
        Driver("pocl", "opencl", CACHE / "pocl/etc/OpenCL/vendors"),
        Driver("intel", "opencl", CACHE / "intel/etc/OpenCL/vendors"),
        Driver("lavapipe", "vulkan", Path("/usr") / LAVAPIPE),
        Driver("recent-lavapipe", "vulkan", CACHE / "lavapipe" / LAVAPIPE),
    )
}


def installed_drivers(api: str) -> list[Driver]:
    return [d for d in DRIVERS.values() if d.api == api and d.manifest.exists()]


class Failure(Exception):
    """A step went wrong. The verdict is a word or two that says how."""

    def __init__(self, verdict: str, detail: str) -> None:
        super().__init__(verdict, detail)
        self.verdict = verdict
        self.detail = detail

    def __str__(self) -> str:
        return f"{self.verdict}: {self.detail}"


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
    shown = shlex.join(command)[:1000]
    try:
        done = subprocess.run(
            command,
            input=stdin,
            capture_output=True,
            env={**os.environ, **(environment or {})},
            timeout=timeout,
        )
    except subprocess.TimeoutExpired:
        raise Failure(crash_verdict or verdict, f"no end after {timeout} s\n{shown}") from None
    if done.returncode:
        message = done.stderr.decode(errors="replace").strip()[:4000]
        raise Failure(
            crash_verdict if crash_verdict and done.returncode < 0 else verdict,
            f"{message or f'exit status {done.returncode}'}\n{shown}",
        )
    return done.stdout
