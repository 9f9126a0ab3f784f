// Bitcode and text from LLVM 14 have typed pointers and older intrinsics.
// RUN: clang-14 --target=spir64 -O0 -c -emit-llvm %s -o %t.O0.bc
// RUN: clang-14 --target=spir64 -O2 -g -c -emit-llvm %s -o %t.O2.bc
// RUN: clang-14 --target=spir64 -O2 -S -emit-llvm %s -o %t.ll
// RUN: grep -F 'i32 addrspace(1)*' %t.ll
// DEFINE: %{run} = -o %t.spv && %sprig-run %t.spv --global=4 zeros:i32:4 --print | FileCheck %s
// RUN: %sprig %t.O0.bc --target=vulkan %{run}
// RUN: %sprig %t.O2.bc --target=vulkan %{run}
// RUN: %sprig %t.ll --target=vulkan %{run}
// RUN: %sprig %t.O0.bc -o %t.spv
// RUN: %sprig %t.O2.bc %{run}
// REQUIRES: opencl-driver, vulkan-driver
// CHECK: k.0: 3 6 9 12

typedef struct {
  char tag;
  int values[4];
} Table;

kernel void k(global int *out) {
  Table table = {1, {2, 5, 8, 11}};
  size_t i = get_global_id(0);
  table.values[i] += table.tag;
  out[i] = table.values[get_global_id(0) & 3];
}
