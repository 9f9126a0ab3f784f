// Without a profile, a required size is emulated. With one that has it, the device provides it.
// RUN: %check-run %s --api=vulkan --clang=-cl-std=CL3.0 -- --global=20 --local=20 zeros:u32:20 --print
// CHECK: k.0: 16 16 16 16 16 16 16 16 16 16 16 16 16 16 16 16 4 4 4 4
// RUN: %sprig --target=vulkan -cl-std=CL3.0 --device=intel-xe2 %s -o %t.spv --reflect=%t.json
// RUN: FileCheck %s --check-prefix=KNOWN --implicit-check-not=local_memory < %t.json
// KNOWN: "required_sub_group_size": 16
__attribute__((intel_reqd_sub_group_size(16))) kernel void k(global uint *out) {
  out[get_global_id(0)] = sub_group_reduce_add(1u);
}
