"""Devices, and the arrays and events on them.

Each object holds its device, which therefore outlasts it. Where the collector frees both at once,
closing the device has destroyed the object, and `handle` is 0 to say so.
"""

from __future__ import annotations

import ctypes as c
import math
import sys
import warnings
from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from . import _c
from ._c import check, create, library


@_c.OnText  # type: ignore[misc]
def _on_text(user: int, kind: int, address: int, size: int) -> None:
    text = c.string_at(address, size).decode(errors="replace")
    if kind == _c.TEXT_PRINTF:
        sys.stdout.write(text)
    else:
        warnings.warn(text.rstrip(), RuntimeWarning)


def has_plain_data(dtype: np.dtype[Any]) -> bool:
    return dtype.isnative and not dtype.hasobject


class Device:
    """The best device of `api` whose name contains `name`, or the one at `index` after it."""

    handle = 0

    def __init__(
        self,
        api: str = "vulkan",
        name: str = "",
        index: int = 0,
        *,
        validate: bool = False,
        cache: bool = True,
    ) -> None:
        if api not in _c.APIS:
            raise ValueError(f"api must be 'vulkan' or 'opencl', not {api!r}")
        options = _c.DeviceOptions(
            _c.APIS.index(api), name.encode(), index, validate, not cache, _on_text
        )
        self.library, self._on_text = library, _on_text  # needed until the interpreter's very end
        self.handle = create(library.sprig_device_open, c.byref(options))
        self.info = _c.DeviceInfo.from_buffer_copy(library.sprig_device_info(self.handle).contents)
        self.api, self.name = api, str(self.info.name.decode(errors="replace"))

    def __del__(self) -> None:
        handle, self.handle = self.handle, 0
        if handle and (error := self.library.sprig_device_close(handle)):
            check(error)

    def __reduce__(self) -> str:
        raise TypeError("a sprig.Device cannot be copied or pickled")

    def flush(self) -> None:
        """Starts the queued work."""
        check(library.sprig_device_flush(self.handle))

    def wait(self) -> None:
        check(library.sprig_device_wait(self.handle))

    def zeros(self, shape: int | Sequence[int], dtype: DTypeLike) -> Array:
        array = Array(self, shape, dtype)
        if array.nbytes:
            array.handle = create(library.sprig_buffer_create, self.handle, array.nbytes, 0)
        return array

    def array(self, values: ArrayLike, dtype: DTypeLike = None) -> Array:
        """A copy of the values that stays on the device."""
        host = np.asarray(values, dtype)
        return self.zeros(host.shape, host.dtype).set(host)

    def image(
        self, texels: NDArray[Any], shape: str, size: Sequence[int], order: str, channel: str
    ) -> Array:
        """An image, as in `image(texels, "2d", (640, 480), "rgba", "float")`."""
        layout = _c.ImageFormat(shape.encode(), _c.Three(*size), order.encode(), channel.encode())
        array = Array(self, texels.shape, texels.dtype)
        array.handle = create(library.sprig_image_create, self.handle, c.byref(layout))
        if (needed := library.sprig_buffer_size(array.handle)) != array.nbytes:
            raise ValueError(f"the image has {needed} bytes, and its texels {array.nbytes}")
        return array.set(texels)

    def event(self) -> Event:
        """Marks the end of the work that is queued by now."""
        return Event(self)


@cache
def default_device() -> Device:
    """The best Vulkan device, or an OpenCL one if there is none."""
    try:
        return Device()
    except _c.Error as error:
        if error.kind != "not found":
            raise
        return Device("opencl")


class Owned:
    """An object of the library that is destroyed with its last reference."""

    device: Device
    handle = 0
    destructor = ""

    def __del__(self) -> None:
        if self.handle and self.device.handle:
            getattr(self.device.library, self.destructor)(self.handle)

    def __reduce__(self) -> str:
        raise TypeError(f"a sprig.{type(self).__name__} cannot be copied or pickled")


class Array(Owned):
    """Memory on a device. Device.array, Device.zeros and Module.variable make one."""

    destructor = "sprig_buffer_destroy"
    offset = 0

    def __init__(self, device: Device, shape: int | Sequence[int], dtype: DTypeLike) -> None:
        self.device, self.dtype = device, np.dtype(dtype)
        self.shape = tuple(map(int, np.atleast_1d(shape)))
        self.nbytes = math.prod(self.shape) * self.dtype.itemsize
        if min(self.shape, default=0) < 0 or self.nbytes > sys.maxsize:
            raise ValueError(f"no array has the shape {self.shape}")
        if not has_plain_data(self.dtype):
            raise TypeError(f"a device cannot hold {self.dtype}")

    @property
    def address(self) -> int:
        """What a kernel's pointer to it holds, under --physical-storage-buffers."""
        return self.handle and int(library.sprig_buffer_address(self.handle)) + self.offset

    def get(self) -> NDArray[Any]:
        """Waits, and copies it to the host."""
        host = np.empty(self.shape, self.dtype)
        self._copy(library.sprig_buffer_read, host)
        return host

    def set(self, values: ArrayLike) -> Array:
        """Queues a copy from the host. The values are converted and broadcast as NumPy does."""
        host = np.ascontiguousarray(np.broadcast_to(np.asarray(values, self.dtype), self.shape))
        self._copy(library.sprig_buffer_write, host)
        return self

    def _copy(self, function: Any, host: NDArray[Any]) -> None:
        if self.handle:  # an empty array has no buffer
            check(function(self.handle, self.offset, host.ctypes.data, self.nbytes))

    def __array__(self, dtype: DTypeLike = None, copy: bool | None = None) -> NDArray[Any]:
        return np.asarray(self.get(), dtype)


class Event(Owned):
    destructor = "sprig_event_destroy"

    def __init__(self, device: Device) -> None:
        self.device = device
        self.handle = create(library.sprig_event_create, device.handle)

    def wait(self) -> None:
        check(library.sprig_event_wait(self.handle))

    def seconds_since(self, start: Event) -> float:
        """Waits for both, and gives the time between them by the device's clock."""
        seconds = c.c_double()
        check(library.sprig_event_seconds(start.handle, self.handle, c.byref(seconds)))
        return seconds.value
