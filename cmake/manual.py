"""usage: manual.py SPRIG OUTPUT. Writes the manual page from `sprig --help`, so both agree."""

import re
import subprocess
import sys
from pathlib import Path

ENDING = """\
.SH EXIT STATUS
0 if every output was written. Otherwise 1, and a file that could not be made is left as it was.
.SH ENVIRONMENT
.TP
.B NO_COLOR
Turns off colour in messages.
.SH FILES
.TP
.I libexec/sprig/
Links named llvm\\-spirv and clspv, under which Sprig takes those tools' arguments.
.TP
.I share/doc/sprig/
The whole manual.
.SH SEE ALSO
.BR clang (1),
.BR spirv\\-val (1)
"""


def escaped(text: str) -> str:
    return "\\&" + " ".join(text.split()).replace("\\", "\\e").replace("-", "\\-")


def option_group(text: str) -> list[str]:
    heading, *entries = re.split(r"\n  (?=-)", text)
    lines = [f".SS {heading.rstrip(':')}"]
    for entry in entries:
        flags, meaning = re.split(r"\s\s+", re.sub(r"\|\n +", "|", entry), maxsplit=1)
        lines += [".TP", f"\\fB{escaped(flags)}\\fR".replace("|", "|\\:"), escaped(meaning)]
    return lines


def main(sprig: str, output: str) -> None:
    usage, description, *groups = subprocess.check_output([sprig, "-h"], text=True).split("\n\n")
    version = subprocess.check_output([sprig, "--version"], text=True).splitlines()[0]
    lines = [f'.TH SPRIG 1 "" "{version}"', ".ad l", ".nh"]
    lines += [".SH NAME", "sprig \\- translate LLVM IR to SPIR\\-V", ".SH SYNOPSIS"]
    lines += ["\n.br\n".join(map(escaped, usage.removeprefix("usage:").splitlines()))]
    lines += [".SH DESCRIPTION", escaped(description), ".SH OPTIONS"]
    for group in groups:
        lines += option_group(group)
    Path(output).write_text("\n".join(lines) + "\n" + ENDING)


if __name__ == "__main__":
    main(*sys.argv[1:])
