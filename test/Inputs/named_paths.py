"""usage: named_paths.py ROOT
Prints each path that a doc or a comment names and that does not exist, and fails if there is one.
A path may start at any folder, since comments name their neighbours by the file name alone."""

import re
import sys
from pathlib import Path

FOLDERS = (
    ".ci analysis cmake device docs emit examples import lowering plugin runtime spirv test tools "
    "typeinfer unit utils"
).split()
PROSE = {
    ".md": r"(?s).+",
    ".c": r"// .*",
    ".h": r"// .*",
    ".cpp": r"// .*",
    ".cl": r"// (?!RUN|CHECK).*",
    ".ll": r"; (?![A-Z-]+:).*",
    ".test": r"(?m)^[A-Z][a-z ].*",
    ".py": r'# .*|\A"""(?s:.*?)"""',
    ".txt": r"# .*",
    ".cmake": r"# .*",
}
PATH = re.compile(r"(?<![\w/.$%<>{}*+-])((?:[\w.-]+/)*[\w.-]*[\w/])(?![\w/*<{-])")
SOURCE_FILE = re.compile(r"[a-z][\w/-]*\.(c|h|cpp|py|md|cmake)")
# Not in the tree: a user's files, other projects', and what is built or installed.
ELSEWHERE = {"k.h", "modules", "llvm/BinaryFormat/Dwarf.h", "opencl-c.h", "opencl-c-base.h"}
OUTSIDE = ("build/", "build-", "bin/", "lib/", "libexec/", "share/", "include/")


def is_path(word, folders):
    starts_in_a_folder = "/" in word and word.split("/")[0] in folders
    return SOURCE_FILE.fullmatch(word) or starts_in_a_folder or re.fullmatch(r"[a-z].*/", word)


def main(root):
    entries = [*root.glob("*.md"), root / "CMakeLists.txt"]
    entries += [path for folder in FOLDERS for path in (root / folder, *(root / folder).rglob("*"))]
    parts = [path.relative_to(root).parts for path in entries]
    known = ELSEWHERE | {"/".join(p[i:]) for p in parts for i in range(len(p))}
    folders = {path.name for path in entries if path.is_dir()}
    missing = [
        f"{file.relative_to(root)}: {word}"
        for file in entries
        if file.suffix in PROSE and file.name != "CHANGELOG.md"
        for prose in re.findall(PROSE[file.suffix], file.read_text(errors="replace"))
        for word in (re.sub(r"^(\.\.?/)+", "", match) for match in PATH.findall(prose))
        if is_path(word, folders) and not word.startswith(OUTSIDE) and word.rstrip("/") not in known
    ]
    sys.exit("\n".join(missing) or None)


main(Path(sys.argv[1]))
