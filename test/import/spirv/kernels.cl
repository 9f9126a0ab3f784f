// Kernel metadata and source lines.
// RUN: %sprig -g -cl-kernel-arg-info %s -o %t.spv
// RUN: %aliases/llvm-spirv -r %t.spv -o - | llvm-dis | FileCheck %s --check-prefixes=CHECK,GUESSED
// RUN: %sprig -g --debug-info=nonsemantic-shader-100 --kernel-arg-strings %s -o %t.spv
// RUN: %aliases/llvm-spirv -r %t.spv -o - | llvm-dis | FileCheck %s --check-prefixes=CHECK,KEPT

typedef struct Pair {
  int a, b;
} Pair;

// CHECK: target triple = "spir64-unknown-unknown"
// CHECK: define {{.*}}spir_kernel void @k(ptr addrspace(1) {{.*}}%out, {{.*}}byval(%struct){{.*}} %pair,
// CHECK-SAME: !kernel_arg_addr_space ![[SPACES:[0-9]+]] !kernel_arg_access_qual ![[ACCESSES:[0-9]+]]
// CHECK-SAME: !kernel_arg_type ![[TYPES:[0-9]+]]
// CHECK-SAME: !kernel_arg_name ![[NAMES:[0-9]+]] !reqd_work_group_size ![[SIZE:[0-9]+]]
__attribute__((reqd_work_group_size(4, 2, 1))) kernel void
k(global uint *out, Pair pair, write_only image2d_t image, local float4 *shared) {
  // CHECK: store i32 {{.*}} !dbg ![[LINE:[0-9]+]]
  // CHECK-DAG: ![[LINE]] = !DILocation(line: [[# @LINE + 1]],
  *out = pair.b;
}

// CHECK-DAG: ![[SPACES]] = !{i32 1, i32 0, i32 1, i32 3}
// CHECK-DAG: ![[ACCESSES]] = !{!"none", !"none", !"write_only", !"none"}
// GUESSED-DAG: ![[TYPES]] = !{!"int*", !"struct", !"image2d_t", !"float4*"}
// KEPT-DAG: ![[TYPES]] = !{!"uint*", !"Pair", !"image2d_t", !"float4*"}
// CHECK-DAG: ![[NAMES]] = !{!"out", !"pair", !"image", !"shared"}
// CHECK-DAG: ![[SIZE]] = !{i32 4, i32 2, i32 1}
// CHECK-DAG: !DIFile(filename: "{{.*}}kernels.cl"
