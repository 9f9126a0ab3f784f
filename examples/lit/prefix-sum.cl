// Runs the kernel on each API, built at -O0 and at -O2, and compares what it leaves in the buffer.
// RUN: %check-run %s -- --global=4 --local=4 buffer:i32:3,1,4,1 --print
// CHECK: prefix_sum.0: 3 4 8 9
kernel void prefix_sum(global int *x) {
  size_t id = get_local_id(0);
  for (size_t step = 1; step < get_local_size(0); step *= 2) {
    int earlier = id >= step ? x[id - step] : 0;
    barrier(CLK_GLOBAL_MEM_FENCE);
    x[id] += earlier;
    barrier(CLK_GLOBAL_MEM_FENCE);
  }
}
