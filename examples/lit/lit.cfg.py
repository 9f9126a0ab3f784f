"""A suite of kernel tests. Run it with `lit examples/lit`, once Sprig is installed and on PATH."""

import shutil
from pathlib import Path

config.name = "Kernels"
config.suffixes = [".cl", ".ll"]
config.test_exec_root = str(Path.cwd() / "lit-output")

sprig = shutil.which("sprig") or lit_config.fatal("sprig is not on PATH")
prefix = Path(sprig).resolve().parents[1]
lit_config.load_config(config, str(prefix / "libexec/sprig-lit/sprig.cfg.py"))
