// DenormPreserve does not cover quotients, roots or Ceil, so those do not rest on the device.
// RUN: %sprig --target=vulkan --denorm-preserve=32 %s -o - | %spirv-dis | FileCheck %s
// RUN: %sprig --target=vulkan %s -o - | %spirv-dis | FileCheck %s --check-prefix=PLAIN --implicit-check-not=__sprig
// CHECK: OpFunctionCall %float %__sprig_divide_f32
// CHECK: OpFunctionCall %float %__sprig_sqrt_f32
// CHECK: [[WHOLE:%[0-9]+]] = OpExtInst %float %{{.*}} Ceil [[X:%.*]]
// CHECK: [[LOW:%[0-9]+]] = OpFOrdLessThan %bool [[WHOLE]] [[X]]
// CHECK: OpSelect %float [[LOW]] %float_1 [[WHOLE]]
// CHECK: OpFunctionCall %float %__sprig_sqrt_f32
// PLAIN: OpFDiv
kernel void k(global float *out, float x, float y) {
  out[0] = x / y;
  out[1] = sqrt(x);
  out[2] = ceil(x);
  out[3] = rsqrt(y);
}
