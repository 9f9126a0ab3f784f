"""Truncates and corrupts a file with a fixed seed. Sprig must translate it or give an error.

usage: damage.py COUNT FILE SPRIG [OPTION...]
"""

import random
import subprocess
import sys
from pathlib import Path

count, original, command = int(sys.argv[1]), Path(sys.argv[2]).read_bytes(), sys.argv[3:]
refused = 0
for seed in range(count):
    choose = random.Random(seed)
    damaged = bytearray(original)
    if seed % 8 == 0:
        del damaged[choose.randrange(len(damaged)):]
    else:
        for _ in range(choose.randint(1, 3)):
            damaged[choose.randrange(len(damaged))] ^= 1 << choose.randrange(8)
    done = subprocess.run([*command, "-"], input=damaged, capture_output=True, timeout=120)
    is_refusal = done.returncode == 1 and b"sprig: error: <stdin>" in done.stderr
    if done.returncode and (done.stdout or not is_refusal):
        sys.exit(f"seed {seed}: status {done.returncode}: {done.stderr[:500]!r}")
    refused += is_refusal
assert refused > count // 3, f"only {refused} of {count} were refused"
