// The warning for a barrier that only some work-items reach, through each way in.
// RUN: %sprig --warn-barriers -cl-std=CL2.0 -O0 %s -o %t.spv 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=warning:
// RUN: %sprig --warn-barriers -cl-std=CL2.0 -DNO_SUB_GROUPS --target=vulkan %s -o %t.spv 2>&1 \
// RUN:   | FileCheck %s --check-prefix=FIRST
// RUN: %spirv-dis %t.spv | not grep Debug
// RUN: %clang --target=spirv64 -cl-std=CL2.0 -O0 -emit-llvm -c %s -o %t.bc
// RUN: %opt -passes='sprig<warn-barriers;out=%t.spv>' -disable-output %t.bc 2>&1 \
// RUN:   | FileCheck %s --check-prefix=PLAIN

// PLAIN: warning: {{.*}} the branch that ends block %{{.*}} of '{{.*}}early_return' can differ

kernel void early_return(global int *out, local int *tile, int n) {
  if (get_global_id(0) >= n)
    return;
  tile[get_local_id(0)] = n;
  // FIRST: warning: {{.*}}barriers.cl:[[#@LINE+2]]: only some work-items may reach this barrier
  // CHECK: warning: {{.*}}barriers.cl:[[#@LINE+1]]: {{.*}} at {{.*}}barriers.cl:[[#@LINE-4]] can
  barrier(CLK_LOCAL_MEM_FENCE);
  out[get_global_id(0)] = tile[0];
  barrier(CLK_LOCAL_MEM_FENCE); // the branch has been named already
}

kernel void reduction(global int *out, local int *tile) {
  if (get_group_id(0) > 7)
    return;
  for (int step = get_local_size(0) / 2; step; step /= 2) {
    if (get_local_id(0) < step)
      tile[get_local_id(0)] += tile[get_local_id(0) + step];
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  if (tile[0])
    barrier(CLK_GLOBAL_MEM_FENCE);
}

#ifndef NO_SUB_GROUPS
kernel void sub_groups(void) {
  if (get_sub_group_id() == 0)
    sub_group_barrier(CLK_LOCAL_MEM_FENCE);
  if (get_sub_group_id() == 1)
    // CHECK: warning: {{.*}}barriers.cl:[[#@LINE+1]]: {{.*}}barriers.cl:[[#@LINE-1]] can
    barrier(CLK_LOCAL_MEM_FENCE);
}
#endif

static void wait(int rounds) {
  for (int i = 0; i < rounds; i++)
    // CHECK: warning: {{.*}}'wait' at {{.*}}:[[#@LINE+1]]: {{.*}}barriers.cl:[[#@LINE-1]] can
    barrier(CLK_LOCAL_MEM_FENCE);
}

kernel void through_argument(void) { wait(get_local_id(0)); }

static void meet(void) { barrier(CLK_LOCAL_MEM_FENCE); }

kernel void through_call(void) {
  // CHECK: warning: {{.*}}'meet' at {{.*}}:[[#@LINE-3]]: {{.*}}barriers.cl:[[#@LINE+1]] can
  if (get_local_id(1) & 1)
    meet();
}
