// RUN: %check-run %s -- --global=4 --local=4 zeros:i32:1 --print
// REQUIRES: recent-spirv-tools
// CHECK-NOT: past {{[013]}}
// CHECK: past 2
// CHECK-NEXT: k.0: 1
__attribute__((noinline)) void require(bool good) {
  if (!good)
    __builtin_trap();
}

kernel void k(global int *count) {
  int id = get_local_id(0);
  require(id == 2);
  barrier(CLK_GLOBAL_MEM_FENCE);
  printf("past %d\n", id);
  atomic_inc(count);
}
