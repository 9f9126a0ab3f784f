"""Turn SPIRV-Headers' JSON grammar into the C tables behind spirv/grammar.h.

usage: grammar.py FOLDER_WITH_THE_GRAMMAR OUTPUT

An OUTPUT that ends in .inc gets the list of extensions for LLVMSPIRVLib.h instead.
"""

import json
import sys
from bisect import bisect_left
from pathlib import Path
from typing import Any

Entry = dict[str, Any]

# The OperandKind of each of the grammar's kinds that is no enumeration.
OPERAND_KINDS = {
    "IdRef": "ID",
    "IdScope": "ID",
    "IdMemorySemantics": "ID",
    "IdType": "TYPE",
    "LiteralString": "STRING",
    "LiteralContextDependentNumber": "NUMBER",
    "LiteralSpecConstantOpInteger": "OPCODE",
    "LiteralExtInstInteger": "EXTENDED",
    "PairLiteralIntegerIdRef": "CASE",
    "PairIdRefLiteralInteger": "ID_AND_LITERAL",
    "PairIdRefIdRef": "TWO_IDS",
}
ENUMERATION_KINDS = {"ValueEnum": "ENUMERANT", "BitEnum": "MASK"}
OCCURRENCES = {"": "ONCE", "?": "MAYBE", "*": "REPEATEDLY"}
MOST_INDEXED = 512  # the core's values are below this, and need no search
# The enumerations that C code asks for by name.
ENUMERATIONS = {
    "BuiltIn": "builtins",
    "Capability": "capabilities",
    "Decoration": "decorations",
    "ExecutionMode": "modes",
    "ImageOperands": "image_operands",
    "MemoryAccess": "memory_operands",
}


def name_of(entry: Entry) -> str:
    return str(entry.get("enumerant") or entry["opname"].removeprefix("Op"))


def value_of(entry: Entry) -> int:
    return int(str(entry.get("opcode", entry.get("value"))), 0)


def operands_of(entry: Entry) -> list[Entry]:
    """grammar_additions.json writes an operand as its kind and then its quantifier."""

    def in_full(text: str) -> Entry:
        kind = text.rstrip("?*")
        return {"kind": kind, "quantifier": text.removeprefix(kind)}

    operands = entry.get("operands", entry.get("parameters", []))
    return [in_full(o) if isinstance(o, str) else o for o in operands]


def with_aliases(entries: list[Entry]) -> list[Entry]:
    """Newer grammars list an entry's other names inside it, where older ones repeat the entry."""
    key = "opname" if "opname" in entries[0] else "enumerant"
    return entries + [{**e, key: alias} for e in entries for alias in e.get("aliases", [])]


def extensions_of(entry: Entry) -> list[str]:
    """The two likeliest to be known to a driver: Khronos's, then Intel's, which others renamed."""
    names = sorted(entry.get("extensions", []), key=lambda e: ("_KHR_" not in e, "INTEL" not in e))
    return [*names, "", ""][:2]


def table_name(kind: str) -> str:
    return ENUMERATIONS.get(kind, kind)


class Writer:
    def __init__(self, categories: dict[str, str], capabilities: list[Entry]) -> None:
        self.categories = categories
        self.capabilities = {name_of(entry): value_of(entry) for entry in capabilities}
        self.lists: dict[str, str] = {}  # the text of a list of operands -> its name

    def operand(self, operand: Entry) -> str:
        kind = operand["kind"]
        enumeration = ENUMERATION_KINDS.get(self.categories.get(kind, ""))
        return (
            f"{{OPERAND_{enumeration or OPERAND_KINDS.get(kind, 'LITERAL')}, "
            f"OCCURS_{OCCURRENCES[operand.get('quantifier', '')]}, "
            f"{'&grammar_' + table_name(kind) if enumeration else 0}}}"
        )

    def operand_list(self, operands: list[Entry]) -> str:
        text = ", ".join(map(self.operand, operands))
        return self.lists.setdefault(text, f"operands{len(self.lists)}") if text else "0"

    def row(self, entry: Entry) -> str:
        version = entry.get("version", "1.0")
        kinds = [operand["kind"] for operand in operands_of(entry)]
        operands = [o for o in operands_of(entry) if not o["kind"].startswith("IdResult")]
        capabilities = [str(self.capabilities[c]) for c in entry.get("capabilities", [])[:3]]
        fields = [
            json.dumps(name_of(entry)),
            self.operand_list(operands),
            *map(json.dumps, extensions_of(entry)),
            value_of(entry),
            len(operands),
            int("IdResultType" in kinds),
            int("IdResult" in kinds),
            "NOT_CORE" if version == "None" else version.removeprefix("1."),
            len(capabilities),
            f"{{{', '.join(capabilities) or 0}}}",
        ]
        return f"    {{{', '.join(map(str, fields))}}},\n"

    def table(self, name: str, entries: list[Entry]) -> str:
        # What became core has two names, and only the older one lists the extension.
        extensions = {value_of(e): e["extensions"] for e in entries if "extensions" in e}
        entries = [{"extensions": extensions.get(value_of(e), []), **e} for e in entries]
        rows = "".join(map(self.row, sorted(entries, key=value_of)))
        values = sorted(map(value_of, entries))
        indexed = min(values[-1] + 1, MOST_INDEXED)
        positions = ", ".join(str(bisect_left(values, value)) for value in range(indexed))
        return (
            f"static const GrammarEntry {name}_rows[] = {{\n{rows}}};\n"
            f"static const uint16_t {name}_positions[] = {{{positions}}};\n"
            f"const Grammar grammar_{name} = "
            f"{{{name}_rows, {len(entries)}, {name}_positions, {indexed}}};\n"
        )

    def source(self, tables: dict[str, list[Entry]]) -> str:
        rows = "".join(self.table(name, entries) for name, entries in tables.items())
        names = "".join(f"extern const Grammar grammar_{name};\n" for name in tables)
        lists = (f"static const GrammarOperand {n}[] = {{{t}}};\n" for t, n in self.lists.items())
        return f'#include "spirv/grammar.h"\n{names}{"".join(lists)}{rows}'


def extension_list(tables: dict[str, list[Entry]]) -> str:
    entries = (entry for table in tables.values() for entry in table)
    names = {name for entry in entries for name in entry.get("extensions", [])}
    return "".join(f"EXT({name})\n" for name in sorted(names))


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
    kinds = [kind for kind in core["operand_kinds"] if kind.get("enumerants")]
    tables |= {table_name(kind["kind"]): kind["enumerants"] for kind in kinds}
    tables = {name: with_aliases(entries) for name, entries in tables.items()}
    additions = json.loads(Path(__file__).with_name("grammar_additions.json").read_bytes())
    for name in tables.keys() & additions.keys():
        tables[name] = list({name_of(e): e for e in tables[name] + additions[name]}.values())
    writer = Writer({kind["kind"]: kind["category"] for kind in kinds}, tables["capabilities"])
    text = extension_list(tables) if output.suffix == ".inc" else writer.source(tables)
    output.write_text(text, encoding="utf-8")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
