"""Runs the commands in the `sh` blocks of the given pages, in the current folder."""

import re
import subprocess
import sys
from pathlib import Path

for page in sys.argv[1:]:
    blocks = re.findall(r"^```sh\n(.*?)^```", Path(page).read_text(), re.M | re.S)
    assert blocks, f"{page} has no commands"
    subprocess.run(["bash", "-euxo", "pipefail", "-c", "".join(blocks)], check=True)
