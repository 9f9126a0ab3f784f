// clspv's flag declares Arm's dot products.
// RUN: %aliases/clspv -cl-arm-integer-dot-product -spv-version=1.3 %s -o %t.spv
// RUN: %S/../../harness/validate %t.spv
// RUN: %if vulkan %{ %sprig-run %t.spv zeros:i32:6 --print x32:FF0302 | FileCheck %s %}
// CHECK: k.0: 65038 14 65037 2147483647 658025 -1
kernel void k(global int *out, uint x) {
  out[0] = arm_dot(as_uchar4(x), as_uchar4(x));
  out[1] = arm_dot(as_char4(x), as_char4(x));
  out[2] = arm_dot_acc(as_uchar4(x), as_uchar4(x), UINT_MAX);
  out[3] = arm_dot_acc_sat(as_char4(x), as_char4(x), INT_MAX - 1);
  out[4] = arm_dot_acc(as_short2(x), as_short2(x), 100);
  out[5] = arm_dot_acc_sat(as_uchar4(x), as_uchar4(x), UINT_MAX - 1);
}
