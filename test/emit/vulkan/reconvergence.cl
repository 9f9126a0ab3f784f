// A reduction after a divergent branch, in flow that is uniform only in the sub-group.
// RUN: %check-run %s --api=vulkan --clang=-cl-std=CL2.0 -- --kernel=k --global=8 --local=8 \
// RUN:   zeros:i32:1 --print iota:i32:8 i32:4
// CHECK: k.0: 6

// DEFINE: %{modes} = %sprig-unchecked --target=vulkan -cl-std=CL2.0 %s -S -o -
// RUN: %{modes} --has=shaderSubgroupUniformControlFlow | FileCheck %s --check-prefix=UNIFORM
// UNIFORM: OpExecutionMode %k SubgroupUniformControlFlowKHR
// UNIFORM-NOT: OpExecutionMode %plain
// RUN: %{modes} --spirv-ext=+all | not grep -i 'maximal_reconvergence\|uniform_control_flow'
// RUN: %if recent-spirv-tools %{ %{modes} --validate --has=shaderMaximalReconvergence \
// RUN:   | grep 'OpExecutionMode %k MaximallyReconvergesKHR' %}

kernel void k(global int *out, global int *parts, int count) {
  if (get_sub_group_id() == 0) {
    int part = 0;
    if (get_sub_group_local_id() < count)
      part = parts[get_sub_group_local_id()];
    *out = sub_group_reduce_add(part);
  }
}

kernel void plain(global int *out) { *out = 1; }
