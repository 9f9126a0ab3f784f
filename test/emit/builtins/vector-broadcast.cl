// A broadcast from a variable work-item is a shuffle, which OpenCL has only for scalars.
// RUN: %sprig -cl-std=CL3.0 --kernels-only %s -o %t.spv
// RUN: %spirv-dis %t.spv | FileCheck %s --check-prefix=LANES
// RUN: %if intel %{ %check-run %s --driver=intel --clang=-cl-std=CL3.0 -- --global=2 --local=2 \
// RUN:   buffer:f64:5,6,7,8 --print u32:1 %}
// LANES-COUNT-2: OpGroupNonUniformShuffle %double
// CHECK: k.0: 7 8 7 8
kernel void k(global double2 *data, uint from) {
  data[get_global_id(0)] = sub_group_non_uniform_broadcast(data[get_global_id(0)], from);
}
