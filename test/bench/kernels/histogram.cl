// Counts the bytes of n words: first in local memory, then into the total.
#define BINS 256

__attribute__((reqd_work_group_size(BINS, 1, 1)))
kernel void histogram(global uint *totals, global const uint *words, uint n) {
  local uint counts[BINS];
  uint item = get_local_id(0);
  counts[item] = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  for (uint i = get_global_id(0); i < n; i += (uint)get_global_size(0)) {
    uint word = words[i];
    for (uint shift = 0; shift < 32; shift += 8)
      atomic_inc(&counts[word >> shift & 255]);
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  atomic_add(&totals[item], counts[item]);
}
