// OpenCL C's flags allow contraction, though clang sets no contract flag for them.
// DEFINE: %{vulkan} = %sprig %s --target=vulkan -S -o -
// RUN: %{vulkan} | FileCheck %s --check-prefix=APART
// RUN: %{vulkan} -cl-mad-enable | FileCheck %s --check-prefix=FUSED
// RUN: %{vulkan} --fp-contract=fast | FileCheck %s --check-prefix=FUSED
// RUN: %{vulkan} -cl-fast-relaxed-math | FileCheck %s --check-prefix=FREE
// RUN: %{vulkan} -cl-fast-relaxed-math --fp-contract=off | FileCheck %s --check-prefix=APART
// RUN: %{vulkan} -cl-fast-relaxed-math --fp-contract=fast --exact=k:y \
// RUN:   | FileCheck %s --check-prefix=APART

// APART-COUNT-2: NoContraction
// APART: OpFMul
// APART: OpFAdd
// FUSED: NoContraction
// FUSED-NOT: OpFMul
// FUSED: Fma
// FREE-NOT: NoContraction
// FREE: OpFAdd
kernel void k(global float *y, global const float *x, float a) {
  float product = a * x[get_global_id(0)];
  y[get_global_id(0)] += product;
}
