"""Tells which device a driver runs on, and whether a failure means that it lacks something."""

from __future__ import annotations

import re
import tempfile
from collections.abc import Sequence
from pathlib import Path

from harness import device
from harness.case import HEADER
from harness.toolchain import Driver, Failure

# How sprig-run and Sprig name what a device lacks.
LACKS = (
    r"needs (?:the (?:device )?feature )?(.+?), which .+ (?:lacks|rules out)$",
    r"lacks the feature (\w+)",
    r"needs (\d+ bytes of local memory), and",
    r"needs (more than the device's \d+ bytes of push constants)",
    r"requires (sub-groups of \d+), and those of",
    r"has (more than the device's \d+ sub-groups)",
    r"the (?:work-group|image) is too large for the device",
)


def lack_behind(failure: Failure) -> str | None:
    if failure.verdict not in ("refused", "driver failed"):
        return None
    for pattern in LACKS:
        if found := re.search(pattern, failure.detail, re.MULTILINE):
            return f"needs {found[1]}" if found.groups() else found[0]
    return None


def device_name(driver: Driver, flags: Sequence[str] = ()) -> str:
    """Runs an empty kernel, so it also fails on flags that Sprig does not take."""
    with tempfile.TemporaryDirectory() as scratch:
        source = Path(scratch, "empty.ll")
        source.write_text(HEADER + "define spir_kernel void @k() { ret void }")
        module = device.translate(source, "vulkan", flags)
        (line,) = device.launch(module, driver, ["--show-device"])
    return line.decode().removeprefix("device: ").strip()
