// What drivers read: execution modes, arguments, access flags, wrap flags and loop controls.
// RUN: %clang --target=spirv64 -cl-std=CL2.0 -O1 -cl-kernel-arg-info -emit-llvm -c %s -o %t.bc
// RUN: %sprig --kernels-only --kernel-arg-strings --spirv-ext=+SPV_KHR_no_integer_wrap_decoration %t.bc -o - | spirv-dis | FileCheck %s
// RUN: %sprig %t.bc -o - | spirv-dis | FileCheck %s --check-prefix=PLAIN --implicit-check-not=Wrap --implicit-check-not=OpString

// PLAIN: Version: 1.1
// CHECK-DAG: OpExecutionMode %k LocalSize 4 2 1
// CHECK-DAG: OpExecutionMode %k LocalSizeHint 8 1 1
// CHECK-DAG: OpExecutionMode %k SubgroupSize 8
// CHECK-DAG: OpExecutionMode %k VecTypeHint 262149
// CHECK-DAG: OpSource OpenCL_C 200000
// CHECK-DAG: OpString "kernel_arg_type.k.int*,int*,int,"
// CHECK-DAG: OpString "kernel_arg_type_qual.k.volatile,restrict const,,"
// CHECK-DAG: OpDecorate %shaky Volatile
// CHECK-DAG: OpDecorate %input FuncParamAttr NoAlias
// CHECK-DAG: OpDecorate %input FuncParamAttr NoWrite
// CHECK-DAG: OpDecorate %input FuncParamAttr NoCapture
// CHECK-DAG: OpDecorate %input Alignment 4
// CHECK-DAG: OpDecorate %{{[0-9]+}} NoSignedWrap
// CHECK-DAG: OpLoad %uint %{{.*}} Aligned|Nontemporal 4
// CHECK-DAG: OpStore %{{.*}} Volatile|Aligned 4
// CHECK-DAG: OpLoopMerge %{{[0-9]+}} %{{[0-9]+}} DontUnroll
// CHECK-DAG: %twice = OpFunction %uint DontInline
__attribute__((noinline)) static int twice(int x) { return 2 * x; }

__attribute__((reqd_work_group_size(4, 2, 1), work_group_size_hint(8, 1, 1), vec_type_hint(float4), intel_reqd_sub_group_size(8)))
kernel void k(volatile global int *shaky, const global int *restrict input, int count) {
#pragma nounroll
  for (int i = 0; i < count; i++)
    shaky[i] = twice(__builtin_nontemporal_load(input + i)) + count;
}
