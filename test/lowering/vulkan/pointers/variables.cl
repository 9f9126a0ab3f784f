// Program-scope variables that are written live in a buffer, which work-items and launches share.
// RUN: %check-run %s --api=vulkan --clang=-cl-std=CL2.0 -- --kernel=count --global=8 \
// RUN:   --kernel=read zeros:i32:2 --print

global int counts[2] = {100, 200};
global int *global last = counts;

kernel void count(void) {
  atomic_add(&counts[1], 2);
  last = &counts[1];
}

// CHECK: read.0: 100 216
kernel void read(global int *out) {
  out[0] = counts[0];
  out[1] = *last;
}
