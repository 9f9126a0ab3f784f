"""usage: damage.py SPRIG MODULE. Each cut must be an error, and no changed word may crash."""

import random
import struct
import subprocess
import sys

sprig, module = sys.argv[1], open(sys.argv[2], "rb").read()
words = list(struct.unpack(f"<{len(module) // 4}I", module))


def read(data):
    return subprocess.run([sprig, "-r"], input=data, capture_output=True)


intact = read(module)
assert intact.returncode == 0, intact.stderr
assert read(struct.pack(f">{len(words)}I", *words)).stdout == intact.stdout

for size in [*range(0, len(module), 44), len(module) - 4, len(module) - 1]:
    result = read(module[:size])
    assert result.returncode == 1 and b"sprig: error: " in result.stderr, (size, result.stderr)

chance = random.Random(0)
for _ in range(150):
    changed = list(words)
    changed[chance.randrange(len(words))] = chance.choice([0, 1, 2**32 - 1, chance.choice(words)])
    result = read(struct.pack(f"<{len(words)}I", *changed))
    # The command line would report a crash in a reader as a corrupt file.
    assert result.returncode in (0, 1) and b"corrupt" not in result.stderr, result.stderr
