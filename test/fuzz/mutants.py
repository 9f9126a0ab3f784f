"""Modules of the corpus after LLVM's random mutations. They are too undefined to run."""

from __future__ import annotations

import random
from collections.abc import Collection
from contextlib import suppress
from functools import cache
from pathlib import Path

from harness import corpus
from harness.toolchain import BUILD, Failure, run

LARGEST = 20_000  # bytes of bitcode


@cache
def originals() -> list[Path]:
    modules = corpus.modules(["darktable", "ufo", "pocl", "piglit"])
    return [module for module in modules if module.stat().st_size < LARGEST]


def generate(seed: int, _allowed: Collection[str]) -> str:
    chooser = random.Random(seed)
    for _ in range(50):  # the mutator often fails itself
        with suppress(Failure):
            original, mutation = chooser.choice(originals()), chooser.getrandbits(31)
            return run(BUILD / "test/bin/mutate", original, mutation, timeout=10).decode()
    raise Failure("tool failed", "the mutator makes no valid module")
