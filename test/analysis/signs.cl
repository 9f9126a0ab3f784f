// A root needs no guard against a number that its operand cannot be.
// RUN: %sprig --target=vulkan -O2 %s -o %t.spv
// RUN: %spirv-dis %t.spv | FileCheck %s --check-prefix=CODE
// RUN: %check-run %s --api=vulkan -- --kernel=unknown buffer:f32:0,0,0,-3 --print
// CHECK: unknown.0: nan inf nan -3

// CODE-LABEL: %softened = OpFunction
// CODE-NOT: OpFOrd
// CODE: OpFunctionEnd
kernel void softened(global float *x, global float4 *v) { *x = rsqrt(dot(*v, *v) + 0.01f); }

// CODE-LABEL: %squares = OpFunction
// CODE-NOT: OpFOrdLessThan
// CODE: OpFOrdEqual
// CODE-NOT: OpFOrdLessThan
// CODE: OpFunctionEnd
kernel void squares(global float *x) { x[0] = rsqrt(x[1] * x[1] + fabs(x[2])) + sqrt(x[3] * x[3]); }

kernel void unknown(global float *x) {
  float zero = x[0], negative = x[3];
  x[0] = rsqrt(negative * fabs(negative) + 1);
  x[1] = rsqrt(zero * zero);
  x[2] = rsqrt(negative * negative - 10);
}
