// The kernels of probes.c, translated so that each operation is the device's own. A case is three
// numbers, which the results replace. Halves travel as floats.
#pragma OPENCL EXTENSION cl_khr_fp16 : enable

kernel void multiply_add(global STORED *cases) {
  global STORED *x = cases + 3 * (uint)get_global_id(0);
  x[0] = fma((REAL)x[0], (REAL)x[1], (REAL)x[2]);
}

kernel void divide_and_root(global STORED *cases) {
  global STORED *x = cases + 3 * (uint)get_global_id(0);
  x[0] = (REAL)x[0] / (REAL)x[1];
  x[1] = sqrt((REAL)x[2]);
}
