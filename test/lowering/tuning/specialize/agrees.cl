// Specializing in Sprig gives what specializing in the driver does, and leaves less behind.
// DEFINE: %{launch} = --global=2 --local=2 zeros:i32:8 --print
// RUN: %check-run %s --check-prefix=DEFAULT -- %{launch}
// RUN: %check-run %s -- --spec=10:i32:0 --spec=11:i32:-7 --spec=12:f32:2.5 --spec=13:i64:5000000000 \
// RUN:   %{launch}
// RUN: %check-run %s --sprig='--specialize=10=0 --specialize=11=-7 --specialize=12=2.5 \
// RUN:   --specialize=13=0x12a05f200 --work-group-size=2' -- %{launch}
// RUN: %check-run %s --sprig='--specialize=10=0 --specialize=12=2.5' -- --spec=11:i32:-7 \
// RUN:   --spec=13:i64:5000000000 %{launch}
// DEFAULT: k.0: 33 33 13 2 3 0 2 2
// CHECK:   k.0: 30 30 -27 -2 6 4 2 -14

// RUN: %sprig -O0 %s -S -o - | FileCheck %s --check-prefix=OPEN
// RUN: %sprig -O0 --specialize=10=0 %s -S -o - | FileCheck %s --check-prefixes=FIXED \
// RUN:   --implicit-check-not=Float64 --implicit-check-not=precisely --implicit-check-not='SpecId 10'
// RUN: %sprig --target=vulkan --lacks=shaderFloat64 --specialize=10=0 %s -S -o - \
// RUN:   | FileCheck %s --check-prefixes=FIXED,VULKAN --implicit-check-not=Float64
// RUN: not %sprig --target=vulkan --lacks=shaderFloat64 %s -o %t.spv
// OPEN:   OpCapability Float64
// FIXED:  OpDecorate [[N:%.*]] SpecId 11
// VULKAN: OpSpecConstantOp %uint {{ShiftLeftLogical|IMul}} [[N]]
// FIXED-NOT: OpSpecConstantOp %uint SDiv %uint_100

// RUN: %sprig -O0 --work-group-size=8x2 %s -S -o - | FileCheck %s --check-prefix=SIZE \
// RUN:   --implicit-check-not=WorkgroupSize
// RUN: %sprig -cl-std=CL2.0 --work-group-size=8,2 %s -S -o - \
// RUN:   | FileCheck %s --check-prefixes=SIZE,PARTIAL
// SIZE:    OpExecutionMode %k LocalSize 8 2 1
// PARTIAL: BuiltIn WorkgroupSize

#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#define SPECIALIZABLE(T) __attribute__((overloadable)) T __spirv_SpecConstant(int id, T initial);
SPECIALIZABLE(int)
SPECIALIZABLE(long)
SPECIALIZABLE(float)

static int precisely(int x) { return (int)(x / 3.0 + 0.25); }

static int third(int x, int precise) { return precise ? precisely(x) : x * 3 / 10; }

kernel void k(global int *out) {
  int precise = __spirv_SpecConstant(10, 1);
  int n = __spirv_SpecConstant(11, 3);
  out[get_global_id(0)] = third(100 + get_global_id(0) / 2, precise);
  out[2] = n * 4 + 1;
  out[3] = n > 0 ? n - 1 : n / 3;
  out[4] = __spirv_SpecConstant(12, 1.0f) * 2 + 1;
  out[5] = __spirv_SpecConstant(13, 1L) >> 30;
  out[6] = get_local_size(0);
  out[7] = n == 3 ? 2 : n ? 100 / n : 0;
}
