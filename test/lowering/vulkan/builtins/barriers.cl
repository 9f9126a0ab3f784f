// Work-items pass values round through local and global memory, and count themselves atomically.
// RUN: %check-run %s -- --global=16 --local=16 zeros:i32:16 --print zeros:i32:17 --print
// CHECK: k.0: 2 3 4 5 6 7 8 9 10 11 12 13 14 15 0 1
// CHECK: k.1: 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 0 120
kernel void k(global int *out, global int *shared) {
  local int tile[16];
  int id = get_local_id(0), next = (id + 1) % 16;
  tile[id] = id;
  barrier(CLK_LOCAL_MEM_FENCE);
  shared[id] = tile[next];
  write_mem_fence(CLK_GLOBAL_MEM_FENCE);
  atomic_add(shared + 16, id);
  barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
  out[id] = shared[next];
}
