"""Gives another project's lit suite Sprig's substitutions, on the drivers that the machine has.
It is installed in a folder that is laid out like Sprig's build, which is what the harness expects.
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

FOLDER = Path(__file__).resolve().parent
EMPTY_KERNEL = 'target triple = "spirv64"\ndefine spir_kernel void @k() {\n  ret void\n}\n'
# They choose a driver, and lit would otherwise keep them from the tests.
LOADERS_VARIABLES = ("VK_", "OCL_ICD_", "POCL_")


def can_launch(api: str) -> bool:
    with tempfile.NamedTemporaryFile(suffix=".spv") as module:
        translate = [str(FOLDER / "bin/sprig"), f"--target={api}", "-", "-o", module.name]
        subprocess.run(translate, input=EMPTY_KERNEL, text=True, check=True)
        launch = [str(FOLDER / "bin/sprig-run"), module.name]
        return not subprocess.run(launch, capture_output=True).returncode


os.environ["SPRIG_BUILD"] = str(FOLDER)
os.environ["SPRIG_SYSTEM_DRIVERS"] = ",".join(filter(can_launch, ("opencl", "vulkan")))
for name, value in os.environ.items():
    if name.startswith((*LOADERS_VARIABLES, "SPRIG_SYSTEM_DRIVERS")):
        config.environment[name] = value
config.environment["PATH"] = f"{FOLDER}/test/llvm-tools:{config.environment['PATH']}"

sys.path.insert(0, str(FOLDER / "test"))
from harness import lit_config as shared  # noqa: E402

shared.configure(config, lit_config)
