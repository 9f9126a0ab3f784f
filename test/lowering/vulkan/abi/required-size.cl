// When every kernel has a required size there are no specialization constants, and a function that
// kernels share still sees its own kernel's size.
// RUN: %check-run %s --api=vulkan -- --kernel=two --global=2 zeros:i32:1 --print \
// RUN:   --kernel=four --global=4 zeros:i32:1 --print
// RUN: %clang --target=spirv64 -O2 -emit-llvm -c %s -o %t.bc
// RUN: %sprig --target=vulkan %t.bc -o - | %spirv-dis \
// RUN:   | FileCheck %s --check-prefix=SPIRV --implicit-check-not=SpecId

// SPIRV: OpExecutionMode %two LocalSize 2 1 1
// SPIRV: OpExecutionMode %four LocalSize 4 1 1

__attribute__((noinline)) int size(void) { return get_local_size(0); }

// CHECK: two.0: 2
__attribute__((reqd_work_group_size(2, 1, 1))) kernel void two(global int *out) { *out = size(); }

// CHECK: four.0: 4
__attribute__((reqd_work_group_size(4, 1, 1))) kernel void four(global int *out) { *out = size(); }
