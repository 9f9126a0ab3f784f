"""usage: faults.py vulkan|opencl. Traps, checks of bounds, and names from C++."""

import sys
from unittest import TestCase

import numpy as np
import sprig

raises = TestCase().assertRaisesRegex
device = sprig.Device(sys.argv[1], validate=True)
x = device.array([0, 0, 7], np.int32)

source = "kernel void k(global int *x) {\n if (x[get_global_id(0)]) __builtin_trap(); }"
trapping = sprig.Kernel(source, flags=["-g"], device=device)
trapping(3, x)
with raises(sprig.Error, r"source.cl:2: in k, work-item \(2, 0, 0\): ") as caught:
    x.get()
assert caught.exception.kind == "trap"
trapping(2, x)
device.wait()

NAMED = b"""
target triple = "spirv64"
@_ZN2ns5tableE = addrspace(1) externally_initialized global {i8, [2 x i32]} zeroinitializer
define spir_kernel void @_Z3getIiEvPT_(ptr addrspace(1) %out) {
  %last = getelementptr i32, ptr addrspace(1) @_ZN2ns5tableE, i64 2
  %value = load i32, ptr addrspace(1) %last
  store i32 %value, ptr addrspace(1) %out
  store i32 9, ptr addrspace(1) %last
  ret void
}
"""
module = sprig.Module(NAMED, device=device)
table = module.variable("ns::table", np.int32).set([1, 2, 3])
module.kernel("get<int>")(1, x)
assert x.get()[0] == 3 and list(table.get()[1:]) == [2, 9]

if device.api == "vulkan":
    source = "kernel void k(global int *out) { out[get_global_id(0)] = 1; }"
    for flags, memory in ([], "'out'"), (["--physical-storage-buffers"], ".*"):
        checked = sprig.Kernel(source, flags=["--check=bounds", *flags], device=device)
        checked(3, x)
        device.wait()
        checked(4, x)
        with raises(sprig.Error, rf"\(3, 0, 0\): (write of 4 .* 12 of {memory}|access through)"):
            device.wait()
