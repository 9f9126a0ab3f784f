"""usage: package.py vulkan|opencl KERNELS. Uses the Python package, rightly and wrongly."""

import copy
import gc
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from unittest import TestCase

import numpy as np
import sprig

raises = TestCase().assertRaisesRegex
VALUES = "kernel void k(global double *out, char a, ulong b, float3 c, double d) {" \
    "out[0] = a; out[1] = b; out[2] = c.z; out[3] = d; }"


def arrays(device, module):
    add, triple = module.kernel("add"), module.kernel("triple")
    x = np.arange(6, dtype=np.uint32)
    add(6, x, 10)
    add(2, x[::2], np.int64(100), local=1, offset=1)
    triple(1, x, x)
    assert list(x) == [30, 11, 112, 13, 114, 15]
    kept, start = device.array(x), device.event()
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda n: add((6, 1), kept, n), range(100)))
    assert device.event().seconds_since(start) > 0
    assert (kept.get() == x + 4950).all() and (np.asarray(kept.set(7)) == 7).all()
    module.kernel("turn")(2, x, sprig.Local(8), local=2)
    assert list(x[:2]) == [11, 30]
    module.kernel("last")(1, x, np.arange(100, dtype=np.uint32).tobytes())
    assert x[0] == 209
    add(0, np.zeros(0, np.uint32), 1)

    texels = np.ones((1, 2, 4), np.float32)
    to, source = (device.image(texels, "2d", (2, 1), "rgba", "float") for _ in range(2))
    module.kernel("brighten")(2, to, source, sprig.Sampler.NEAREST | sprig.Sampler.CLAMP)
    assert (to.get() == 2).all()


def values(device):
    kernel, out = sprig.Kernel(VALUES, device=device), np.zeros(4)
    kernel(1, out, -128, 2**63, (1, 2, 3.5), 0.1)
    assert list(out) == [-128, 2**63, 3.5, 0.1]
    with raises(ValueError, r"1 \(a\) of k is int8, which cannot hold \[128\]"):
        kernel(1, out, 128, 0, (1, 2, 3), 0)
    with raises(ValueError, r"3 \(c\) of k must have 16 bytes, not 8"):
        kernel(1, out, 0, 0, (1, 2), 0)


def mistakes(device, module):
    add, x = module.kernel("add"), np.zeros(4, np.uint32)
    for error, words, arguments in [
        (TypeError, r"2 arguments, not 1: argument 1 \(n\) of add is missing", (4, x)),
        (TypeError, r"0 \(x\) of add must be an array of uint32, not float64", (4, x * 1.0, 1)),
        (TypeError, r"\(x\) .* uint32, not int32", (4, device.zeros(4, np.int32), 1)),
        (TypeError, r"\(x\) .* uint32, not >u4", (4, x.astype(">u4"), 1)),
        (TypeError, r"\(x\) of add must be an array, not list", (4, [1], 1)),
        (TypeError, r"\(n\) of add must be uint32, not float", (4, x, 1.5)),
        (ValueError, r"\(n\) of add is uint32, which cannot hold \[-1\]", (4, x, -1)),
        (ValueError, "whole numbers", (-1, x, 1)),
        (ValueError, "1, 2 or 3 numbers", ((1, 1, 1, 1), x, 1)),
    ]:
        with raises(error, words):
            add(*arguments)
    with raises(ValueError, r"\(from\) of triple overlaps"):
        module.kernel("triple")(1, x, x[1:])
    with raises(sprig.Error, r"source.cl:1:\d+: error: .*'oops'") as caught:
        sprig.Module("kernel void k() { oops; }", device=device)
    assert caught.exception.kind == "translation"
    with raises(TypeError, "cannot be copied"):
        copy.copy(device.zeros(1, int))


api = sys.argv[1]
device = sprig.Device(api, validate=True)
module = sprig.Module(Path(sys.argv[2]), ["-cl-std=CL2.0", f"-D{api.upper()}"], device=device)
assert device.info.largest_group >= 64 and device.info.largest_group_size[2] >= 1
arrays(device, module)
values(device)
mistakes(device, module)
if api == "vulkan":
    total = module.variable("total", np.uint32).set(20)
    module.kernel("tally")(1, 3)
    assert total.get() == 23
    device.cycle = (module, total)  # the collector may now free them in any order
    del device, module, total
    gc.collect()
