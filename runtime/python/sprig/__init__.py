"""Launches kernels on Vulkan and OpenCL. python.md in Sprig's manual explains it."""

from ._c import Error
from ._device import Array, Device, Event, default_device
from ._kernel import Kernel, Local, Module, Sampler

__all__ = [
    "Array", "Device", "Error", "Event", "Kernel", "Local", "Module", "Sampler", "default_device"
]
