"""sprig_runtime.h, for ctypes."""

from __future__ import annotations

import ctypes as c
import shutil
from pathlib import Path
from typing import Any

APIS = ("vulkan", "opencl")
ERROR_KINDS = (
    "invalid", "not found", "unsupported", "translation", "memory", "driver", "lost", "trap"
)
VALUE, BUFFER, LOCAL, IMAGE, SAMPLER = range(5)
UNKNOWN, SIGNED, UNSIGNED, INTEGER, FLOAT = range(5)
TEXT_PRINTF = 0

Handle, Size, Text, Three = c.c_void_p, c.c_size_t, c.c_char_p, c.c_size_t * 3
OnText = c.CFUNCTYPE(None, Handle, c.c_int, Handle, Size)


def _fields(*groups: tuple[str, Any]) -> list[tuple[str, Any]]:
    return [(name, kind) for names, kind in groups for name in names.split()]


class RawError(c.Structure):
    _fields_ = _fields(("kind", c.c_int), ("message", Text))


class DeviceOptions(c.Structure):
    _fields_ = _fields(
        ("api", c.c_int),
        ("name", Text),
        ("index", c.c_uint),
        ("validate no_cache", c.c_bool),
        ("on_text", OnText),
        ("user", Handle),
    )


class DeviceInfo(c.Structure):
    _fields_ = _fields(
        ("api", c.c_int),
        ("name", Text),
        ("is_cpu shares_host_memory has_addresses", c.c_bool),
        ("memory largest_buffer local_memory offset_alignment largest_group", c.c_uint64),
        ("largest_group_size", c.c_uint64 * 3),
        ("sub_group_size compute_units", c.c_uint32),
    )


class ImageFormat(c.Structure):
    _fields_ = _fields(("shape", Text), ("size", Three), ("order channel", Text))


class Place(c.Structure):
    _fields_ = _fields(("buffer host", Handle), ("offset pitch", Size))


class Constant(c.Structure):
    _fields_ = _fields(("id", c.c_uint32), ("value", Text), ("size", Size))


class ModuleOptions(c.Structure):
    _fields_ = _fields(
        ("flags", c.POINTER(Text)),
        ("constants", c.POINTER(Constant)),
        ("constant_count", Size),
        ("driver_flags", Text),
    )


class Parameter(c.Structure):
    _fields_ = _fields(
        ("name", Text),
        ("kind", c.c_int),
        ("size", Size),
        ("number", c.c_int),
        ("number_size", Size),
    )


class KernelInfo(c.Structure):
    _fields_ = _fields(
        ("name", Text),
        ("has_parameters", c.c_bool),
        ("parameters", c.POINTER(Parameter)),
        ("parameter_count", Size),
        ("required_group_size", Three),
    )


class Argument(c.Structure):
    _fields_ = _fields(
        ("kind", c.c_int),
        ("value", Handle),
        ("size", Size),
        ("buffer", Handle),
        ("number", c.c_uint64),
    )


class Launch(c.Structure):
    _fields_ = _fields(
        ("dimensions", c.c_uint),
        ("global_size local offset", Three),
        ("arguments", Handle),
        ("argument_count", Size),
    )


class Error(RuntimeError):
    """An error of the launch library. `kind` is one of ERROR_KINDS."""

    def __init__(self, kind: str, message: str) -> None:
        super().__init__(kind, message)
        self.kind = kind

    def __str__(self) -> str:
        return str(self.args[1])


def _load() -> c.CDLL:
    """The library that was installed with this package, or else with the command on PATH."""
    name, here, command = "libsprig-runtime.so.0", Path(__file__).resolve(), shutil.which("sprig")
    folders = [here.parents[3]] if here.match("lib/python3/dist-packages/sprig/*") else []
    folders += [Path(command).resolve().parents[1] / "lib"] if command else []
    paths = (path for lib in folders for path in (lib / name, lib.with_name("lib64") / name))
    try:
        return c.CDLL(str(next((path for path in paths if path.exists()), name)))
    except OSError as error:
        raise ImportError(f"{error}; install Sprig, and put its command on PATH") from None


library = _load()

# Each function's result, and then its parameters. A Handle as the result is an error.
_SIGNATURES: dict[str, tuple[Any, ...]] = {
    "error_destroy": (None, Handle),
    "device_open": (Handle, Handle, Handle),
    "device_close": (Handle, Handle),
    "device_info": (c.POINTER(DeviceInfo), Handle),
    "device_flush": (Handle, Handle),
    "device_wait": (Handle, Handle),
    "buffer_create": (Handle, Handle, Size, c.c_int, Handle),
    "image_create": (Handle, Handle, Handle, Handle),
    "buffer_destroy": (None, Handle),
    "buffer_size": (Size, Handle),
    "buffer_address": (c.c_uint64, Handle),
    "buffer_write": (Handle, Handle, Size, Handle, Size),
    "buffer_read": (Handle, Handle, Size, Handle, Size),
    "module_load": (Handle, Handle, Text, Text, Size, Handle, Handle),
    "module_destroy": (None, Handle),
    "module_variable": (Handle, Handle, Text, Handle, Handle),
    "module_kernel": (Handle, Handle, Text, Handle),
    "kernel_info": (c.POINTER(KernelInfo), Handle),
    "launch": (Handle, Handle, Handle),
    "event_create": (Handle, Handle, Handle),
    "event_wait": (Handle, Handle),
    "event_seconds": (Handle, Handle, Handle, Handle),
    "event_destroy": (None, Handle),
}
for _name, (_result, *_parameters) in _SIGNATURES.items():
    _function = getattr(library, f"sprig_{_name}")
    _function.restype, _function.argtypes = _result, _parameters


def check(error: int | None) -> None:
    if error:
        raw = RawError.from_address(error)
        exception = Error(ERROR_KINDS[raw.kind - 1], raw.message.decode(errors="replace"))
        library.sprig_error_destroy(error)
        raise exception


def create(function: Any, *arguments: Any) -> int:
    """Calls a function whose last parameter receives a new object."""
    handle = Handle()
    check(function(*arguments, c.byref(handle)))
    return handle.value or 0
