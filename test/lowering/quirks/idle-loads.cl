// Lavapipe must not follow the null pointer.
// RUN: %check-run %s --api=vulkan --vulkan=--physical-storage-buffers -- --global=2 --local=2 zeros:i32:2 --print u64:0
// RUN: %check-run %s --api=vulkan --vulkan=--physical-storage-buffers -- --global=2 --local=1 zeros:i32:2 --print u64:0
// CHECK: k.0: 1 2
kernel void k(global int *out, ulong address) {
  int sum = get_global_id(0) + 1;
  if (address)
    sum += *(global int *)address;
  out[get_global_id(0)] = sum;
}
