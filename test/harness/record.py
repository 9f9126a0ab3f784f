"""What an execution test would run on Vulkan, and what it expects, kept in a folder for the kit."""

from __future__ import annotations

import json
import os
import re
import shutil
import tempfile
from argparse import Namespace
from dataclasses import asdict, dataclass, field
from pathlib import Path

from . import device
from .toolchain import DRIVERS

HERE = "{record}"  # in a word, stands for the record's folder
SAVE = "--save="


@dataclass
class Record:
    test: str
    ir: str  # its file's name
    flags: list[str]  # for Sprig
    not_for: list[str]  # the drivers that the test leaves out
    arguments: list[str] = field(default_factory=list)  # for sprig-run, or a case's shape
    check: list[str] = field(default_factory=list)  # %check-run's file and prefix
    expected: str = ""  # what a case leaves in `out`, in hexadecimal


def with_own_file(word: str, folder: Path) -> str:
    """Copies the file that a word such as file:u8:PATH names, and makes it name the copy."""
    if word.startswith(SAVE):
        return f"{SAVE}{HERE}/saved"
    named = re.fullmatch(r"(file:\w+:|--[\w-]+=|)(.+)", word)
    if not named or not os.path.isfile(named[2]):
        return word
    copy = f"{len(os.listdir(folder))}-{Path(named[2]).name}"
    shutil.copyfile(named[2], folder / copy)
    return f"{named[1]}{HERE}/{copy}"


def save(
    ir: Path, options: Namespace, arguments: list[str], check: list[str], expected: bytes = b""
) -> None:
    """Does nothing unless lit has the parameter `record`."""
    if "SPRIG_RECORD" not in os.environ or "vulkan" not in device.chosen_apis(options):
        return
    folder = Path(tempfile.mkdtemp(dir=os.environ["SPRIG_RECORD"]))
    folder.chmod(0o755)
    shutil.copyfile(ir, folder / ir.name)
    flags, arguments, check = (
        [with_own_file(word, folder) for word in words]
        for words in (device.flags_for("vulkan", options), arguments, check)
    )
    not_for = [name for name in DRIVERS if not device.is_chosen(name, options)]
    test = os.environ["SPRIG_TEST"]
    record = Record(test, ir.name, flags, not_for, arguments, check, expected.hex())
    (folder / "record.json").write_text(json.dumps(asdict(record)))


def load(folder: Path) -> Record:
    record = Record(**json.loads((folder / "record.json").read_text()))
    for words in (record.flags, record.arguments, record.check):
        words[:] = [word.replace(HERE, str(folder)) for word in words]
    return record
