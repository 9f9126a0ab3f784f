"""Runs OpenCL C from Python, on the best device at hand."""

import numpy as np
import sprig

saxpy = sprig.Kernel("""kernel void saxpy(global float *y, global const float *x, float a) {
                          y[get_global_id(0)] += a * x[get_global_id(0)];
                        }""")
x, y = np.arange(1000, dtype=np.float32), np.ones(1000, np.float32)
saxpy(len(y), y, x, 2)
assert (y == 2 * x + 1).all()
print(y[:4])
