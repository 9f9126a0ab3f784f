// Six words hold the count, two records and the id of a third.
// RUN: %check-run %s --api=vulkan --vulkan=--printf-buffer-size=24 -- zeros:i32:4 --print
// CHECK:      line 0
// CHECK-NEXT: line 1
// CHECK-NEXT: k.0: 0 0 -1 -1

kernel void k(global int *status) {
  for (int i = 0; i < 4; i++)
    status[i] = printf("line %d\n", i);
}
