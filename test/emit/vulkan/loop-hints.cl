// A hint stays with its own loop when the structurizer adds a continue target.
// RUN: %sprig %s --target=vulkan -S -o - | FileCheck %s
// CHECK: OpLoopMerge {{.*}} None
// CHECK: OpLoopMerge {{.*}} DontUnroll
kernel void k(global int *x, int n) {
  for (int i = 0; i < n; i++)
#pragma unroll 1
    for (int j = 0; j < 32; j++)
      if (x[j] & i)
        x[j + 32] = i;
}
