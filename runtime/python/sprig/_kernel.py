"""Modules and kernels. A kernel keeps one SprigLaunch, which each call rewrites."""

from __future__ import annotations

import ctypes as c
import enum
import os
import struct
import threading
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import DTypeLike, NDArray

from . import _c
from ._c import check, create, library
from ._device import Array, Device, Owned, default_device, has_plain_data

Range = int | Sequence[int]

# By the number of dimensions: writes the start of a SprigLaunch, up to its arguments.
_RANGES = {n: struct.Struct("I" + f"{n}N{8 * (3 - n)}x" * 3).pack_into for n in (1, 2, 3)}
_DTYPE_KINDS = {_c.SIGNED: "i", _c.UNSIGNED: "u", _c.INTEGER: "iu", _c.FLOAT: "f"}


class Local(NamedTuple):
    """That many bytes of work-group memory, as an argument."""

    size: int


class Sampler(enum.IntFlag):
    NORMALIZED = 1
    CLAMP_TO_EDGE = 2
    CLAMP = 4
    REPEAT = 6
    MIRRORED_REPEAT = 8
    NEAREST = 0x10
    LINEAR = 0x20


class Module(Owned):
    """OpenCL C as text, LLVM IR or SPIR-V as bytes, or the Path of any of them."""

    destructor = "sprig_module_destroy"

    def __init__(
        self,
        code: str | bytes | os.PathLike[str],
        flags: Sequence[str] = (),
        *,
        name: str | None = None,
        constants: Mapping[int, np.generic] | None = None,
        device: Device | None = None,
    ) -> None:
        if isinstance(flags, str):
            raise TypeError("flags is a list of words, not one string")
        if isinstance(code, str):
            name, data = name or "source.cl", code.encode()
        elif isinstance(code, bytes):
            name, data = name or "module", code
        else:
            name, data = name or os.fspath(code), Path(code).read_bytes()
        fixed = [_c.Constant(id, x.tobytes(), x.nbytes) for id, x in (constants or {}).items()]
        options = _c.ModuleOptions(
            (_c.Text * (len(flags) + 1))(*map(os.fsencode, flags)),
            (_c.Constant * len(fixed))(*fixed),
            len(fixed),
        )
        self.device = device or default_device()
        self.handle = create(
            library.sprig_module_load,
            *(self.device.handle, os.fsencode(name), data, len(data), c.byref(options)),
        )

    def kernel(self, name: str | None = None) -> Kernel:
        return Kernel(self, name)

    def variable(self, name: str, dtype: DTypeLike) -> Array:
        """A program-scope variable, as an array of that type."""
        place, size = _c.Place(), _c.Size()
        find, dtype = library.sprig_module_variable, np.dtype(dtype)
        check(find(self.handle, name.encode(), c.byref(place), c.byref(size)))
        count, rest = divmod(size.value, dtype.itemsize)
        if rest:
            raise ValueError(f"the {size.value} bytes of '{name}' are no array of {dtype}")
        array = _Variable(self.device, count, dtype)
        array.module, array.handle, array.offset = self, place.buffer, place.offset
        return array


class _Variable(Array):
    module: Module  # which owns the buffer

    def __del__(self) -> None:
        pass


class _Slot:
    """One parameter of a kernel. `put` writes a value into its SprigArgument."""

    def __init__(self, label: str, parameter: _c.Parameter, argument: _c.Argument) -> None:
        self.label, self.argument, self.size = label, argument, parameter.size
        kinds = _DTYPE_KINDS.get(parameter.number, "")
        self.dtypes = [np.dtype(f"{kind}{parameter.number_size}") for kind in kinds]
        argument.kind = parameter.kind
        puts = {_c.VALUE: self.put_value, _c.LOCAL: self.put_local, _c.SAMPLER: self.put_sampler}
        self.put = puts.get(parameter.kind, self.put_array)
        if parameter.kind == _c.VALUE and kinds and self.size == parameter.number_size:
            self.hold(bytes(self.size))
            self.pack = struct.Struct(self.dtypes[0].char).pack_into
            self.put = self.put_scalar

    def wrong(self, wanted: str, value: object) -> TypeError:
        given = getattr(value, "dtype", type(value).__name__)
        return TypeError(f"{self.label} must be {wanted}, not {given}")

    def check_dtype(self, what: str, value: Any) -> None:
        dtype = value.dtype
        # A struct or a complex number may stand for a vector.
        fits = dtype in self.dtypes or not self.dtypes or dtype.kind == "V"
        fits |= dtype.kind == "c" and np.finfo(dtype).dtype in self.dtypes
        if not fits or not has_plain_data(dtype):
            raise self.wrong(what.format(" or ".join(map(str, self.dtypes)) or "plain data"), value)

    def hold(self, data: bytes) -> None:
        self.held = c.create_string_buffer(data, len(data))
        self.argument.value, self.argument.size = c.addressof(self.held), len(data)

    def put_scalar(self, value: Any) -> None:
        try:
            self.pack(self.held, 0, value)
        except (struct.error, OverflowError, TypeError):
            self.put_value(value)

    def put_value(self, value: Any) -> None:
        if self.dtypes and isinstance(value, (int, np.integer, tuple, list)):
            value = self.convert(np.ravel(np.array(value, object)))
        if isinstance(value, (np.ndarray, np.generic)):
            self.check_dtype("{}", value)
            value = value.tobytes()
        if not isinstance(value, bytes):
            wanted = str(self.dtypes[0]) if self.dtypes else "a NumPy value or bytes"
            raise self.wrong(wanted, value)
        if self.dtypes and len(value) * 4 == self.size * 3 == 12 * self.dtypes[0].itemsize:
            value = value.ljust(self.size, b"\0")  # a vector of three takes the room of four
        if self.size and len(value) != self.size:
            raise ValueError(f"{self.label} must have {self.size} bytes, not {len(value)}")
        self.hold(value)

    def convert(self, numbers: NDArray[Any]) -> bytes:
        for dtype in self.dtypes:
            try:
                return struct.pack(f"{len(numbers)}{dtype.char}", *numbers)
            except (struct.error, OverflowError):
                pass
        raise ValueError(f"{self.label} is {self.dtypes[0]}, which cannot hold {list(numbers)}")

    def put_array(self, value: Any) -> None:
        argument = self.argument
        if isinstance(value, Array):
            if not self.dtypes or value.dtype is not self.dtypes[0]:
                self.check_dtype("an array of {}", value)
            argument.buffer, argument.number = value.handle, value.offset
        elif value is None:
            argument.buffer, argument.number = None, 0
        elif isinstance(value, np.ndarray) and argument.kind == _c.BUFFER:
            self.check_dtype("an array of {}", value)
            raise _HasHostArrays
        else:
            raise self.wrong("an array" if argument.kind == _c.BUFFER else "a Device.image", value)

    def put_local(self, value: Any) -> None:
        if not isinstance(value, Local) or not 0 <= value.size < 2**63:
            raise self.wrong("a sprig.Local of a number of bytes", value)
        self.argument.size = value.size

    def put_sampler(self, value: Any) -> None:
        if not isinstance(value, Sampler):
            raise self.wrong("a sprig.Sampler", value)
        self.argument.number = value


class _HasHostArrays(Exception):
    """Sends a call the slow way."""


def _numbers(sizes: Any) -> tuple[int, ...]:
    return tuple(sizes) if hasattr(sizes, "__len__") else (sizes,)


class Kernel:
    """The kernel of that name, or the only one, in a Module or in what makes one."""

    def __init__(
        self,
        code: Module | str | bytes | os.PathLike[str],
        name: str | None = None,
        flags: Sequence[str] = (),
        *,
        device: Device | None = None,
    ) -> None:
        if isinstance(code, Module) and (flags or device):
            raise TypeError("a Module already has its flags and its device")
        self.module = code if isinstance(code, Module) else Module(code, flags, device=device)
        self.device = self.module.device
        encoded = None if name is None else name.encode()
        self._handle = create(library.sprig_module_kernel, self.module.handle, encoded)
        info = library.sprig_kernel_info(self._handle).contents
        self.name = name or str(info.name.decode(errors="replace"))
        if not info.has_parameters:
            raise _c.Error("unsupported", f"{self.name} has no reflection to give its parameters")
        self._arguments = (_c.Argument * info.parameter_count)()
        self._slots = []
        for i, argument in enumerate(self._arguments):
            label = info.parameters[i].name.decode(errors="replace")
            label = f"argument {i}{f' ({label})' if label else ''} of {self.name}"
            self._slots.append(_Slot(label, info.parameters[i], argument))
        self._launch = _c.Launch(
            arguments=c.addressof(self._arguments), argument_count=len(self._slots)
        )
        self._address = c.addressof(self._launch)
        self._lock = threading.Lock()

    def __call__(
        self, size: Range, *arguments: Any, local: Range | None = None, offset: Range | None = None
    ) -> None:
        """Queues a launch of `size` work-items. With NumPy arrays it waits, and updates them."""
        if len(arguments) != len(self._slots):
            raise self._wrong_count(len(arguments))
        try:
            with self._lock:
                self._set_range(size, local, offset)
                for slot, value in zip(self._slots, arguments):
                    slot.put(value)
                error = library.sprig_launch(self._handle, self._address)
            return check(error)
        except _HasHostArrays:
            pass
        self._call_with_copies(size, arguments, local, offset)

    def _wrong_count(self, count: int) -> TypeError:
        missing = f": {self._slots[count].label} is missing" if count < len(self._slots) else ""
        return TypeError(f"{self.name} takes {len(self._slots)} arguments, not {count}{missing}")

    def _set_range(self, size: Range, local: Range | None, offset: Range | None) -> None:
        sizes = _numbers(size)
        zeros = (0,) * len(sizes)
        group = zeros if local is None else _numbers(local)
        start = zeros if offset is None else _numbers(offset)
        if not len(sizes) == len(group) == len(start) or len(sizes) not in _RANGES:
            raise ValueError("the size, local and offset must all have 1, 2 or 3 numbers")
        try:
            _RANGES[len(sizes)](self._launch, 0, len(sizes), *sizes, *group, *start)
        except struct.error:
            raise ValueError("the size, local and offset must be whole numbers from 0") from None

    def _call_with_copies(
        self, size: Range, arguments: Sequence[Any], local: Range | None, offset: Range | None
    ) -> None:
        given, copies = list(arguments), list[tuple[NDArray[Any], Array]]()
        for i, (slot, host) in enumerate(zip(self._slots, arguments)):
            if not isinstance(host, np.ndarray) or slot.argument.kind != _c.BUFFER:
                continue
            given[i] = next((copy for other, copy in copies if other is host), None)
            if given[i] is None:
                if any(np.shares_memory(host, other) for other, _ in copies):
                    raise ValueError(f"{slot.label} overlaps an earlier argument")
                slot.check_dtype("an array of {}", host)
                given[i] = self.device.array(host)
                copies.append((host, given[i]))
        self(size, *given, local=local, offset=offset)
        for host, copy in copies:
            if host.flags.writeable:
                host[...] = copy.get()
        self.device.wait()
