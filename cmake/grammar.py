"""Turn SPIRV-Headers' JSON grammar into the C tables behind utils/grammar.h.

usage: grammar.py FOLDER_WITH_THE_GRAMMAR OUTPUT
"""

import json
import sys
from pathlib import Path
from typing import Any

Entry = dict[str, Any]

# See GrammarEntry.operands. Any other kind is an enumerant.
LETTERS = {
    "IdResultType": "t",
    "IdResult": "r",
    "IdRef": "i",
    "IdScope": "i",
    "IdMemorySemantics": "i",
    "LiteralString": "s",
    "ImageOperands": "m",
    "MemoryAccess": "a",
}
ENUMERATIONS = {
    "BuiltIn": "builtins",
    "Capability": "capabilities",
    "Decoration": "decorations",
    "ExecutionMode": "modes",
}


def operand_letters(entry: Entry) -> str:
    operands = entry.get("operands", entry.get("parameters", []))
    return "".join(LETTERS.get(o["kind"], "l") + o.get("quantifier", "") for o in operands)


def row(entry: Entry) -> str:
    name = entry.get("enumerant") or entry["opname"].removeprefix("Op")
    extensions = entry.get("extensions", [])
    extension = next((e for e in extensions if "_KHR_" in e), extensions[0] if extensions else "")
    version = entry.get("version", "1.0")
    minor = "NOT_CORE" if version == "None" else version.removeprefix("1.")
    capabilities = entry.get("capabilities", [])
    choices = ", ".join(f"SpvCapability{c}" for c in capabilities[:3]) or "0"
    return (
        f'    {{{json.dumps(name)}, "{operand_letters(entry)}", {json.dumps(extension)}, '
        f"{entry.get('opcode', entry.get('value'))}, {minor}, "
        f"{len(capabilities[:3])}, {{{choices}}}}},\n"
    )


def table(name: str, entries: list[Entry]) -> str:
    ordered = sorted(entries, key=lambda entry: int(entry.get("opcode", entry.get("value"))))
    return (
        f"static const GrammarEntry {name}[] = {{\n{''.join(map(row, ordered))}}};\n"
        f"const Grammar grammar_{name} = {{{name}, {len(entries)}}};\n"
    )


def main(folder: Path, output: Path) -> None:
    def load(name: str) -> Entry:
        grammar: Entry = json.loads((folder / f"{name}.grammar.json").read_text(encoding="utf-8"))
        return grammar

    core = load("spirv.core")
    tables = {
        "instructions": core["instructions"],
        "opencl": load("extinst.opencl.std.100")["instructions"],
        "glsl": load("extinst.glsl.std.450")["instructions"],
    }
    for kind in core["operand_kinds"]:
        if kind["kind"] in ENUMERATIONS:
            tables[ENUMERATIONS[kind["kind"]]] = kind["enumerants"]
    text = '#include "utils/grammar.h"\n' + "".join(table(*item) for item in tables.items())
    output.write_text(text, encoding="utf-8")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
