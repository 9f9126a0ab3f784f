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
    "ImageOperands": "image_operands",
}


def name_of(entry: Entry) -> str:
    return str(entry.get("enumerant") or entry["opname"].removeprefix("Op"))


def value_of(entry: Entry) -> int:
    return int(str(entry.get("opcode", entry.get("value"))), 0)


def operand_letters(entry: Entry) -> str:
    if "letters" in entry:
        return str(entry["letters"])
    operands = entry.get("operands", entry.get("parameters", []))
    return "".join(LETTERS.get(o["kind"], "l") + o.get("quantifier", "") for o in operands)


def row(entry: Entry, capability_values: dict[str, int]) -> str:
    extensions = entry.get("extensions", [])
    extension = next((e for e in extensions if "_KHR_" in e), extensions[0] if extensions else "")
    version = entry.get("version", "1.0")
    minor = "NOT_CORE" if version == "None" else version.removeprefix("1.")
    capabilities = [str(capability_values[c]) for c in entry.get("capabilities", [])[:3]]
    return (
        f'    {{{json.dumps(name_of(entry))}, "{operand_letters(entry)}", {json.dumps(extension)}, '
        f"{value_of(entry)}, {minor}, {len(capabilities)}, {{{', '.join(capabilities) or 0}}}}},\n"
    )


def table(name: str, entries: list[Entry], capability_values: dict[str, int]) -> str:
    # What became core has two names, and only the older one lists the extension.
    extensions = {value_of(e): e["extensions"] for e in entries if "extensions" in e}
    entries = [{"extensions": extensions.get(value_of(e), []), **e} for e in entries]
    rows = "".join(row(entry, capability_values) for entry in sorted(entries, key=value_of))
    return (
        f"static const GrammarEntry {name}[] = {{\n{rows}}};\n"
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
    additions = json.loads(Path(__file__).with_name("grammar_additions.json").read_bytes())
    for name in tables.keys() & additions.keys():
        tables[name] = list({name_of(e): e for e in tables[name] + additions[name]}.values())
    capability_values = {name_of(e): value_of(e) for e in tables["capabilities"]}
    text = "".join(table(name, entries, capability_values) for name, entries in tables.items())
    output.write_text(f'#include "utils/grammar.h"\n{text}', encoding="utf-8")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
