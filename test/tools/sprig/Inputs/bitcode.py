"""Alters bitcode, from standard input to standard output.

usage: bitcode.py wrap | newer LLVM_MAJOR
"""

import struct
import sys

CHAR6 = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._"


def wrap(bitcode):
    """LLVM Bitcode File Format, "Bitcode Wrapper Format"."""
    return struct.pack("<5I", 0x0B17C0DE, 0, 20, len(bitcode), 0) + bitcode + bytes(12)


def newer(bitcode, major):
    """Changes the producer's name, which is in six-bit characters, to that of the next release."""
    names = (f"LLVM{major}", f"LLVM{int(major) + 1}")
    old, new = (sum(CHAR6.index(c) << 6 * i for i, c in enumerate(t)) for t in names)
    bits = int.from_bytes(bitcode, "little")
    at = next(at for at in range(256) if bits >> at & (1 << 36) - 1 == old)
    return (bits ^ (old ^ new) << at).to_bytes(len(bitcode), "little")


alter = {"wrap": wrap, "newer": newer}[sys.argv[1]]
sys.stdout.buffer.write(alter(sys.stdin.buffer.read(), *sys.argv[2:]))
