// One local argument carved into 64-bit and 32-bit atomics, as dynamic shared memory is.
// RUN: %check-run %s --api=vulkan -- --global=16 --local=16 zeros:u64:5 --print local:24
// CHECK: k.0: 137438953472 120 15 1 7
#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable

kernel void k(global ulong *out, local ulong *arena) {
  local uint *words = (local uint *)(arena + 1);
  uint id = get_local_id(0);
  if (id < 4)
    words[id] = 0;
  if (id == 4)
    *arena = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  atom_add(arena, 1UL << 33);
  atomic_add(&words[0], id);
  atomic_max(&words[1], id);
  if (atomic_cmpxchg(&words[2], 0, 1) == 0)
    atomic_xchg(&words[3], 7);
  barrier(CLK_LOCAL_MEM_FENCE);
  if (id < 5)
    out[id] = id ? words[id - 1] : *arena;
}
