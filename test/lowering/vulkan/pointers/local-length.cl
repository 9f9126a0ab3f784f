// clvk rounds a local argument's count down, so the unit is the narrowest that the kernel accesses.
// RUN: %sprig --target=vulkan %s --reflect=- -o %t.spv | grep '"spec_id": 3, "element_size": 1}'
// RUN: %check-run %s --api=vulkan -- --global=3 --local=3 zeros:i32:3 --print local:7
// CHECK: k.0: 3 4 5
kernel void k(global int *out, local uchar *bytes) {
  local int *count = (local int *)bytes;
  size_t i = get_local_id(0);
  if (i == 0)
    *count = 0;
  bytes[4 + i] = i;
  barrier(CLK_LOCAL_MEM_FENCE);
  atomic_inc(count);
  barrier(CLK_LOCAL_MEM_FENCE);
  out[i] = bytes[4 + i] + *count;
}
