"""Reads piglit's program tests and runs them through sprig-run, which has no need of OpenCL.

The format is the one that piglit's tests/cl/doc_program.cl describes.
"""

from __future__ import annotations

import json
import math
import re
import shlex
import struct
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import cycle, islice
from pathlib import Path

from . import device
from .toolchain import Driver, run

CODES = dict(char="b", uchar="B", short="h", ushort="H", int="i", uint="I", long="q", ulong="Q")
CODES.update(half="e", float="f", double="d")
REALS = "efd"
MOST_GROUPS = 65535  # in one dispatch, on any Vulkan device
RANGE_OPTIONS = {"global_size": "global", "local_size": "local", "global_offset": "offset"}


def encode(code: str, word: str) -> bytes:
    """Out of range, a number wraps round or becomes infinite, as it does in C."""
    size = struct.calcsize(code)
    if code not in REALS:
        base = 16 if "x" in word.lower() else 8 if word.lstrip("+-").startswith("0") else 10
        return (int(word, base) % (1 << 8 * size)).to_bytes(size, "little")
    number = float.fromhex(word) if "x" in word.lower() else float(word)
    try:
        return struct.pack(code, number)
    except OverflowError:
        return struct.pack(code, number * math.inf)


def unit_in_last_place(code: str, number: float) -> float:
    digits, lowest = {"e": (11, -24), "f": (24, -149), "d": (53, -1074)}[code]
    return math.ldexp(1, max(math.frexp(number)[1] - digits, lowest) if number else lowest)


@dataclass
class Argument:
    """One arg_in or arg_out, without its index."""

    form: str  # value, buffer, image or sampler
    settings: dict[str, str]
    code: str = "B"
    lanes: int = 1
    data: bytes = b""
    in_ulps: bool = False

    def is_close(self, found: float, expected: float) -> bool:
        if not math.isfinite(expected):
            return found == expected or (math.isnan(found) and math.isnan(expected))
        unit = unit_in_last_place(self.code, expected) if self.in_ulps else 1
        return abs(found - expected) <= float(self.settings.get("tolerance", 0)) * unit

    def differences(self, result: bytes) -> Iterator[tuple[int, str]]:
        pairs = zip(struct.iter_unpack(self.code, result), struct.iter_unpack(self.code, self.data))
        for i, ((found,), (expected,)) in enumerate(pairs):
            is_padding = self.lanes == 3 and i % 4 == 3
            if not is_padding and not self.is_close(found, expected):
                yield i, f"{found}, not {expected}"
        if len(result) != len(self.data):
            yield -1, f"{len(result)} bytes in all"


def parse_argument(text: str) -> Argument:
    setting = re.compile(r"\b(image_\w+|tolerance|normalized_coords|\w+_mode)\s+(\S+)(\s+ulp)?")
    words = setting.sub("", text).split()
    form = words.pop(0) if words[0] in ("buffer", "image", "sampler") else "value"
    argument = Argument(form, {key: value.lower() for key, value, _ in setting.findall(text)})
    if form == "sampler":
        return argument
    shape = re.fullmatch(r"([a-z]+)(\d*)(?:\[(\d+)\])?", words.pop(0))
    assert shape, text
    argument.code, argument.lanes = CODES[shape[1]], int(shape[2] or 1)
    argument.in_ulps = argument.code in REALS and "ulp" in text
    count = int(shape[3] or 1)
    for extent in ("image_width", "image_height"):
        count *= int(argument.settings.get(extent, 1))
    words = ["0"] if words[0] in ("NULL", "random") else [w for w in words if w != "repeat"]
    numbers = cycle([encode(argument.code, word) for word in words])
    padding = encode(argument.code, "0") if argument.lanes == 3 else b""
    elements = (b"".join(islice(numbers, argument.lanes)) + padding for _ in range(count))
    argument.data = b"".join(elements)
    return argument


@dataclass
class Section:
    settings: dict[str, str] = field(default_factory=dict)
    inputs: dict[int, Argument] = field(default_factory=dict)
    outputs: dict[int, Argument] = field(default_factory=dict)


def read_sections(path: Path) -> list[Section]:
    """The configuration, and then each test, with the settings that it inherits."""
    text = path.read_text(errors="replace")
    if path.suffix == ".cl":
        text = text.partition("/*!")[2].partition("!*/")[0]
    sections: list[Section] = []
    for line in re.sub(r"\\[ \t]*\n", " ", re.sub("#.*", "", text)).splitlines():
        key, _, value = (part.strip() for part in line.partition(":"))
        if key in ("[config]", "[test]"):
            sections.append(Section(dict(sections[0].settings) if sections else {}))
        elif key in ("arg_in", "arg_out"):
            index, description = value.split(maxsplit=1)
            arguments = sections[-1].inputs if key == "arg_in" else sections[-1].outputs
            arguments[int(index)] = parse_argument(description)
        elif key:
            sections[-1].settings[key] = value
    return sections


def argument_words(argument: Argument, is_local: bool, file: Path) -> list[str]:
    settings = argument.settings
    if argument.form == "sampler":
        coordinates = "normalized" if settings["normalized_coords"] == "1" else "unnormalized"
        return [f"sampler:{coordinates}:{settings['addressing_mode']}:{settings['filter_mode']}"]
    if argument.form == "value":
        return [f"x8:{argument.data.hex(',')}"]
    if is_local:
        return [f"local:{len(argument.data)}"]
    file.write_bytes(argument.data)
    words = [f"file:x8:{file}"]
    if argument.form == "image":
        image = "{image_type}:{image_width},{image_height}:{image_channel_order}"
        words.append(f"--image={image.format(**settings)}:{settings['image_channel_data_type']}")
    return words


def launch_words(test: Section, kinds: Sequence[str], prefix: Path) -> list[str]:
    words = [f"--kernel={test.settings['kernel_name']}"]
    dimensions = int(test.settings.get("dimensions", 1))
    for key, option in RANGE_OPTIONS.items():
        if test.settings.get(key, "NULL") != "NULL":
            words.append(f"--{option}={','.join(test.settings[key].split()[:dimensions])}")
    for i, kind in enumerate(kinds):
        given = test.inputs.get(i)
        if not given:  # a result must not be right by being left alone
            output = test.outputs[i]
            given = Argument(output.form, output.settings, data=b"\xa5" * len(output.data))
        words += argument_words(given, kind == "local", Path(f"{prefix}.{i}.in"))
        if i in test.outputs:
            words.append(f"--save={prefix}.{i}.out")
    return words


class ProgramTest:
    """One file, compiled and translated for Vulkan in a scratch folder."""

    def __init__(self, path: Path, scratch: Path) -> None:
        self.config, *self.tests = read_sections(path)
        self.source = path.parent / self.config.settings.get("program_source_file", path.name)
        self.scratch = scratch
        self.ir = scratch / "k.bc"

    def translate(self, clang: Sequence[str], flags: Sequence[str]) -> None:
        options = shlex.split(self.config.settings.get("build_options", ""))
        if self.config.settings.get("clc_version_min") == "20":
            options.append("-cl-std=CL2.0")
        run(*clang, *options, "-emit-llvm", "-c", "-xcl", self.source, "-o", self.ir)
        interface = self.scratch / "k.json"
        flags = [*flags, f"--reflect={interface}"]
        if any("global_offset" in test.settings for test in self.tests):
            flags.append("--global-offset")
        sizes = " ".join(test.settings.get("global_size", "") for test in self.tests).split()
        if any(int(size) > MOST_GROUPS for size in sizes):
            flags.append("--non-uniform")
        self.module = device.translate(self.ir, "vulkan", flags)
        kernels = json.loads(interface.read_text())["kernels"]
        self.kinds = {k["name"]: [a["kind"] for a in k["arguments"]] for k in kernels}

    def differences(self, driver: Driver) -> dict[str, str]:
        """Runs the tests, and gives each place whose value is not the expected one."""
        module = self.module if driver.api == "vulkan" else device.translate(self.ir, driver.api)
        words = []
        for n, test in enumerate(self.tests):
            kinds = self.kinds[test.settings["kernel_name"]]
            words += launch_words(test, kinds, self.scratch / str(n))
        list(device.launch(module, driver, words, patience=600))
        return {
            f"test {n} ({test.settings.get('name')}), argument {i}, element {element}": text
            for n, test in enumerate(self.tests)
            for i, expected in test.outputs.items()
            for element, text in expected.differences((self.scratch / f"{n}.{i}.out").read_bytes())
        }
