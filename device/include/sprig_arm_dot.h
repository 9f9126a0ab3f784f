// Arm's integer dot products for OpenCL C (cl_arm_integer_dot_product), which clspv's flag
// -cl-arm-integer-dot-product declares.
#pragma once

#define cl_arm_integer_dot_product_int8 1
#define cl_arm_integer_dot_product_accumulate_int8 1
#define cl_arm_integer_dot_product_accumulate_int16 1
#define cl_arm_integer_dot_product_accumulate_saturate_int8 1

// OpenCL C 1.1 has no static functions without this.
#pragma OPENCL EXTENSION cl_clang_storage_class_specifiers : enable
#define SPRIG_DOT static inline __attribute__((overloadable, unused))

#define SPRIG_ACCUMULATING_DOT(Sum, Factor, op)                                                    \
  __attribute__((overloadable, const)) Sum op(Factor, Factor);                                     \
  SPRIG_DOT Sum arm_dot_acc(Factor a, Factor b, Sum c) { return (uint)op(a, b) + (uint)c; }

#define SPRIG_BYTE_DOTS(Sum, Factor, op)                                                           \
  SPRIG_ACCUMULATING_DOT(Sum, Factor, op)                                                          \
  __attribute__((overloadable, const)) Sum op##AccSat(Factor, Factor, Sum);                        \
  SPRIG_DOT Sum arm_dot(Factor a, Factor b) { return op(a, b); }                                   \
  SPRIG_DOT Sum arm_dot_acc_sat(Factor a, Factor b, Sum c) { return op##AccSat(a, b, c); }

SPRIG_BYTE_DOTS(int, char4, __spirv_SDot)
SPRIG_BYTE_DOTS(uint, uchar4, __spirv_UDot)
SPRIG_ACCUMULATING_DOT(int, short2, __spirv_SDot)
SPRIG_ACCUMULATING_DOT(uint, ushort2, __spirv_UDot)

#undef SPRIG_BYTE_DOTS
#undef SPRIG_ACCUMULATING_DOT
#undef SPRIG_DOT
#pragma OPENCL EXTENSION cl_clang_storage_class_specifiers : disable
