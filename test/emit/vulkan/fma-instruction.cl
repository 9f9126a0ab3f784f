// SPV_KHR_fma serves the widths that the device has it for, in the library too.
// REQUIRES: recent-spirv-tools
// RUN: %sprig %s --target=vulkan --has=shaderFmaFloat64 -o %t.spv --reflect=- \
// RUN:   | FileCheck %s --check-prefix=JSON --implicit-check-not=fused-fma=64
// JSON: "extensions": [{{.*}}"SPV_KHR_fma"
// JSON: "features": [{{.*}}"shaderFmaFloat64"
// JSON: fused-fma=32
// RUN: %spirv-dis %t.spv | FileCheck %s --implicit-check-not='%double {{.*}} Fma '
// CHECK: OpCapability FMAKHR
// CHECK: %k = OpFunction
// CHECK-DAG: OpFmaKHR %v2double
// CHECK-DAG: OpFunctionCall %float %__sprig_fma_f32
// CHECK: OpFunctionEnd
// CHECK: OpFmaKHR %double

// RUN: %sprig %s --target=vulkan --has=shaderFmaFloat64 --spirv-ext=-SPV_KHR_fma -o %t.spv \
// RUN:   --reflect=- | FileCheck %s --check-prefix=FORBIDDEN --implicit-check-not=SPV_KHR_fma
// FORBIDDEN: fused-fma=64

kernel void k(global double2 *p, global float *q) {
  p[0] = fma(p[0], p[1], p[2]);
  p[3].x = sin(p[3].y);
  q[0] = fma(q[0], q[1], q[2]);
}
