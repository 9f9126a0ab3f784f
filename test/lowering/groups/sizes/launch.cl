// One function serves kernels of several sizes, and each asks for what its own way needs.
// RUN: %sprig --target=vulkan -cl-std=CL2.0 --sub-group-sizes=8,8 %s -o %t.spv --reflect=%t.json
// RUN: FileCheck %s --check-prefix=JSON < %t.json
// RUN: %check-run %s --api=vulkan --clang=-cl-std=CL2.0 --sprig=--sub-group-sizes=8,8 -- \
// RUN:   --kernel=narrow --global=8 --local=8 zeros:i32:8 --print \
// RUN:   --kernel=native --global=8 --local=8 zeros:i32:8 --print \
// RUN:   --kernel=wide --global=32 --local=32 zeros:i32:8 --print \
// RUN:   --kernel=rows --global=4,2 --local=4,2 zeros:i32:8 --print \
// RUN:   --kernel=waits --global=16 --local=16 zeros:i32:16 --print
__attribute__((noinline)) void sum(global int *out) {
  int id = get_local_linear_id(), total = sub_group_reduce_add(id);
  if (id < 8)
    out[id] = total;
}

#define SIZE(size) __attribute__((intel_reqd_sub_group_size(size)))

// JSON-LABEL: "name": "narrow", {{.*}} "required_sub_group_size": 8
// JSON-NOT: local_memory
// JSON: {"kind": "sub_groups", "required_size": 8,
// CHECK: narrow.0: 1 1 5 5 9 9 13 13
SIZE(2) kernel void narrow(global int *out) { sum(out); }

// JSON-LABEL: "name": "native"
// JSON: {"kind": "sub_groups", "required_size": 8,
// CHECK: native.0: 28 28 28 28 28 28 28 28
SIZE(8) kernel void native(global int *out) { sum(out); }

// JSON-LABEL: "name": "wide"
// JSON-NOT: sub_group
// JSON: {"kind": "local_memory", "size": 1024}
// JSON-NOT: sub_group
// CHECK: wide.0: 496 496 496 496 496 496 496 496
SIZE(32) kernel void wide(global int *out) { sum(out); }

// CHECK: rows.0: 6 6 6 6 22 22 22 22
SIZE(4) __attribute__((reqd_work_group_size(4, 2, 1))) kernel void rows(global int *out) {
  sum(out);
}

// CHECK: waits.0: 1 1 1 1 1 1 1 1 0 0 0 0 0 0 0 0
SIZE(4) kernel void waits(global int *out) {
  if (get_sub_group_id() >= 2)
    return;
  sub_group_barrier(CLK_GLOBAL_MEM_FENCE);
  out[get_local_id(0)] = 1;
}
