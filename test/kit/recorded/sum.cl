// ../kit.test packs this test, for the feature that it needs and the file that it reads.
// RUN: printf '\002\003' > %t.bytes
// RUN: %check-run %s --api=vulkan -- zeros:f64:1 --print file:u8:%t.bytes
// CHECK: k.0: 5
kernel void k(global double *out, global const uchar *in) { *out = (double)in[0] + in[1]; }
