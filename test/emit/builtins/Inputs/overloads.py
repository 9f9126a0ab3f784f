"""Read opencl-c.h, preprocessed, and write a function that calls each overload it declares.

usage: overloads.py [PATTERN]    (names that match the pattern are left out, as are vendors')
"""

import re
import sys

ATTRIBUTE = re.compile(r"__attribute__\(\((?:[^()]|\([^()]*\))*\)\)")
DECLARATION = re.compile(r"([\w\s]+?)\s*\b(\w+)\s*\(([^()]*)\)")
LEFT_OUT = re.compile("|".join(["intel_|amd_|arm_|printf", *sys.argv[1:]]))
TYPE_WORDS = re.compile(
    r"(const|volatile|unsigned|(__)?(global|local|private|constant|generic)"
    r"|(__)?(read_only|write_only|read_write))$"
)


def without_name(parameter):
    words = re.findall(r"\w+|\*|\[\d*\]", parameter)
    if words[-1].startswith("["):
        return "private " + without_name(" ".join(words[:-1])) + " *"
    has_name = words[-1] != "*" and not all(TYPE_WORDS.match(word) for word in words[:-1])
    return " ".join(words[:-1] if has_name else words)


def main():
    text = re.sub(r"^#.*", "", ATTRIBUTE.sub(" ", sys.stdin.read()), flags=re.MULTILINE)
    print("#pragma OPENCL EXTENSION cl_khr_fp16 : enable")
    count = 0
    for statement in text.split(";"):
        match = DECLARATION.fullmatch(statement.strip())
        if not match or LEFT_OUT.match(match[2]):
            continue
        if match[2].startswith("write_image") and match[3].count(",") == 3:
            continue  # spirv-val rejects a level of detail here: see mipmap-write.cl
        types = [without_name(p) for p in match[3].split(",") if p.strip() not in ("", "void")]
        names = [f"a{i}" for i in range(len(types))]
        parameters = ", ".join(f"{t} {n}" for t, n in zip(types, names)) or "void"
        if "clustered" in match[2]:
            names[-1] = "4"  # a cluster's size is a constant
        print(f"{match[1]} call{count}({parameters}) {{ return {match[2]}({', '.join(names)}); }}")
        count += 1
    if count < 9000:
        sys.exit(f"only {count} declarations were understood")


main()
