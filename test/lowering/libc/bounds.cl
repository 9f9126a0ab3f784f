// Work-item 2 makes the access that `mode` chooses, at index `at`.
// REQUIRES: vulkan
// RUN: %sprig --target=vulkan -cl-std=CL2.0 --check=bounds %s -o %t.spv
// DEFINE: %{run} = %sprig-run %t.spv --global=4 --local=4 zeros:i32:4 --print zeros:i8:5 local:16
// RUN: %{run} i32:1 i32:4 | FileCheck %s --check-prefix INSIDE
// RUN: not %{run} i32:0 i32:-1 2>&1 | FileCheck %s --check-prefix BEFORE
// RUN: not %{run} i32:1 i32:5 2>&1 | FileCheck %s --check-prefix BYTES
// RUN: not %{run} i32:2 i32:4 2>&1 | FileCheck %s --check-prefix LOCAL
// RUN: not %{run} i32:3 i32:5 2>&1 | FileCheck %s --check-prefix PRIVATE
// INSIDE: k.0: 10 10 10 10
kernel void k(global int *out, global char *in, local int *shared, int mode, int at) {
  int i = get_global_id(0), index = i == 2 ? at : 0, value = 0, five[5], seven[7];
  for (int j = 0; j < 5; j++)
    five[(j + i) % 5] = seven[(j + i) % 5] = j;
  shared[i] = i;
  barrier(CLK_LOCAL_MEM_FENCE);
  if (mode == 0)
    out[index] = 1; // BEFORE: bounds.cl:[[@LINE]]{{.*}}(2, 0, 0){{.*}}write{{.*}}offset -4 of 'out'
  if (mode == 1)
    value = in[index]; // BYTES: read{{.*}}offset 5 of 'in'{{.*}} 5 bytes
  if (mode == 2)
    value = shared[index]; // LOCAL: offset 16 of 'shared'{{.*}} 16 bytes
  if (mode == 3)
    value = (i & 1 ? seven : five)[index]; // PRIVATE: offset 20 of 'five'{{.*}} 20 bytes
  barrier(CLK_GLOBAL_MEM_FENCE);
  out[i] = value + 10;
}
