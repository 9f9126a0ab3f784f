// With SPV_INTEL_subgroups, Intel's functions are its instructions, and so are the core shuffles
// under the versions that chipStar and clang's HIP driver allow.
// RUN: %clang --target=spir64 -cl-std=CL2.0 -include opencl-c.h -O2 -emit-llvm -c %s -o %t.bc
// RUN: %sprig-unchecked %t.bc --spirv-max-version=1.2 --spirv-ext=-all,+SPV_INTEL_subgroups -o %t.spv
// RUN: spirv-val --target-env spv1.2 %t.spv
// RUN: spirv-dis %t.spv | FileCheck %s --check-prefix=INTEL --implicit-check-not='{{Import$}}'
// INTEL-DAG: OpSubgroupShuffleINTEL
// INTEL-DAG: OpSubgroupShuffleXorINTEL
// INTEL-DAG: OpSubgroupShuffleUpINTEL
// INTEL-DAG: OpSubgroupShuffleDownINTEL
// INTEL-DAG: OpSubgroupBlockReadINTEL
// INTEL-DAG: OpSubgroupImageBlockReadINTEL
// INTEL-DAG: OpSubgroupImageBlockWriteINTEL
// RUN: %if intel %{ %on-intel %sprig-run %t.spv --kernel=k --global=4 --local=4 zeros:i32:28 --print iota:i32:4 | FileCheck %s %}
// CHECK: k.0: 13 12 11 10 11 10 13 12 0 10 11 12 11 12 13 0 12 12 12 12 12 13 20 21 0 1 2 3

// Without it they are imports, and a later version on the command line lifts the cap.
// RUN: not %aliases/llvm-spirv --spirv-max-version=1.2 %t.bc -o %t.spv
// RUN: %aliases/llvm-spirv --spirv-max-version=1.2 %t.bc -o %t.spv --spirv-max-version=1.3
// RUN: spirv-dis %t.spv | FileCheck %s --check-prefix=CORE
// CORE: intel_sub_group_shuffle_down{{.*}} Import
// CORE: OpGroupNonUniformShuffleXor
__attribute__((intel_reqd_sub_group_size(4))) kernel void k(global int *out, global uint *in) {
  int id = get_sub_group_local_id(), x = 10 + id;
  int up = sub_group_shuffle_up(x, 1), down = sub_group_shuffle_down(x, 1);
  out[id] = sub_group_shuffle(x, 3 - id);
  out[4 + id] = sub_group_shuffle_xor(x, 1);
  out[8 + id] = id > 0 ? up : 0;
  out[12 + id] = id < 3 ? down : 0;
  out[16 + id] = sub_group_non_uniform_broadcast(x, 2);
  out[20 + id] = intel_sub_group_shuffle_down(x, x + 10, 2);
  out[24 + id] = intel_sub_group_block_read(in);
}

kernel void images(read_only image2d_t in, write_only image2d_t out) {
  intel_sub_group_block_write2(out, (int2)0, intel_sub_group_block_read2(in, (int2)0));
}
