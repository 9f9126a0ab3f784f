// Each form, as the device's instruction and as arithmetic. a is 1, -2, 3, -128 with a sign and
// 1, 254, 3, 128 without; b is -1, 5, 127, 2 or 255, 5, 127, 2.
// DEFINE: %{run} = %check-run %s --api=vulkan --clang=-cl-std=CL3.0
// DEFINE: %{launch} = zeros:i32:15 --print buffer:x32:8003fe01,027f05ff,7fffff00,ffffff00
// RUN: %{run} -- %{launch}
// RUN: %{run} --vulkan=--has=shaderIntegerDotProduct -- %{launch}
// RUN: %{run} --vulkan="--has=shaderIntegerDotProduct --lacks=shaderInt8" -- %{launch}
// CHECK: k.0: 114 2162 1906 370 2147483506 -1 2147483647 2147483647 114 2162 1906 370 114 2147483647 114

// DEFINE: %{translate} = %sprig %s -cl-std=CL3.0 --target=vulkan -S -o - --reflect=%t.json
// RUN: %{translate} -DPACKED_ONLY | not grep Dot
// RUN: grep '"features"' %t.json | not grep -E 'shaderInt8|DotProduct'
// RUN: %{translate} --has=shaderIntegerDotProduct | FileCheck %s --check-prefix=ASM
// RUN: grep shaderIntegerDotProduct %t.json
// RUN: %{translate} --spirv-ext=+all | FileCheck %s --check-prefix=ASM
// RUN: %{translate} --spirv-ext=+all --lacks=shaderIntegerDotProduct | not grep Dot
// ASM: OpSDot {{.*}} PackedVectorFormat4x8Bit
// ASM: OpUDot
// ASM: OpSUDot
// ASM: OpSDotAccSat
// ASM: OpUDotAccSat
// ASM: OpSUDotAccSat
#define RAW __attribute__((overloadable)) int
RAW __spirv_SDot_Rint(int, int, int);
RAW __spirv_SUDotAccSat_Rint(int, int, int, int);
RAW __spirv_SDot_Rint(short4, short4);

kernel void k(global int *out, global const uint *in) {
  uint a = in[0], b = in[1];
  out[0] = dot_4x8packed_ss_int(a, b);
  out[1] = dot_4x8packed_uu_uint(a, b);
  out[2] = dot_4x8packed_us_int(a, b);
  out[3] = dot_4x8packed_su_int(a, b);
  out[4] = dot_acc_sat_4x8packed_ss_int(a, b, in[2]);
  out[5] = dot_acc_sat_4x8packed_uu_uint(a, b, in[3]);
  out[6] = dot_acc_sat_4x8packed_us_int(a, b, in[2]);
  out[7] = dot_acc_sat_4x8packed_su_int(a, b, in[2]);
#ifndef PACKED_ONLY
  out[8] = dot(as_char4(a), as_char4(b));
  out[9] = dot(as_uchar4(a), as_uchar4(b));
  out[10] = dot(as_uchar4(a), as_char4(b));
  out[11] = dot(as_char4(a), as_uchar4(b));
  out[14] = __spirv_SDot_Rint(convert_short4(as_char4(a)), convert_short4(as_char4(b)));
#endif
  out[12] = __spirv_SDot_Rint(a, b, 0);
  out[13] = __spirv_SUDotAccSat_Rint(a, b, in[2], 0);
}
