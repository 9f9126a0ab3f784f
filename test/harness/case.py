"""What a case is: a kernel k(out, in) whose result is whatever the same IR computes natively.

Both buffers have the same size. `out` starts zeroed, and byte i of `in` is (37 i + 11) % 256. With
`one_buffer`, both arguments are a buffer that starts like `in`.
"""

from __future__ import annotations

import argparse
from dataclasses import dataclass

TRIPLE = "spirv64-unknown-unknown"
LAYOUT = (
    "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024"
    "-n8:16:32:64-G1"
)
HEADER = f'target datalayout = "{LAYOUT}"\ntarget triple = "{TRIPLE}"\n'


@dataclass(frozen=True)
class Shape:
    """How a case is launched. The size of the buffers is a multiple of 256."""

    groups: int = 1
    group_size: int = 1
    size: int = 256
    one_buffer: bool = False

    @property
    def input(self) -> bytes:
        return bytes((37 * i + 11) % 256 for i in range(self.size))

    @property
    def input_constant(self) -> str:
        """The same bytes in LLVM's syntax."""
        escaped = "".join(f"\\{byte:02X}" for byte in self.input)
        return f'[{self.size} x i8] c"{escaped}"'

    @property
    def options(self) -> list[str]:
        groups = [f"--groups={self.groups}", f"--group-size={self.group_size}"]
        return [*groups, f"--size={self.size}", *(["--one-buffer"] if self.one_buffer else [])]

    @staticmethod
    def add_options(parser: argparse.ArgumentParser) -> None:
        parser.add_argument("--groups", type=int, default=Shape.groups, help="work-groups")
        parser.add_argument("--group-size", type=int, default=Shape.group_size)
        parser.add_argument("--size", type=int, default=Shape.size, help="bytes in each buffer")
        parser.add_argument("--one-buffer", action="store_true", help="pass `in` twice")

    @staticmethod
    def from_options(options: argparse.Namespace) -> Shape:
        return Shape(options.groups, options.group_size, options.size, options.one_buffer)

    def split(self, output: bytes) -> list[bytes]:
        """Each kernel's part of the output of several."""
        return [output[at : at + self.size] for at in range(0, len(output), self.size)]


def differing_words(expected: bytes, actual: bytes) -> list[int]:
    """The offsets of the 32-bit words that differ."""
    return [at for at in range(0, len(actual), 4) if expected[at : at + 4] != actual[at : at + 4]]


def word(data: bytes, at: int) -> str:
    return data[at : at + 4][::-1].hex()


def difference(expected: bytes, actual: bytes) -> str:
    return "\n".join(
        f"byte {at}: expected {word(expected, at)}, got {word(actual, at)}"
        for at in differing_words(expected, actual)[:8]
    )
