// A bad load that LLVM has moved out of its loop is still reported with a line of that loop.
// REQUIRES: vulkan
// RUN: %sprig --target=vulkan -O2 --check=bounds %s -o %t.spv
// RUN: not %sprig-run %t.spv buffer:i32:1 zeros:f32:4 zeros:f32:1 2>&1 | FileCheck %s
kernel void k(global const int *rows, global const float *values, global float *out) {
  float sum = 0;
  int i = 0;
  do
    sum += values[i];
  while (++i < rows[1]); // CHECK: hoisted-load.cl:{{8|10}}: {{.*}}offset 4 of 'rows'
  *out = sum;
}
