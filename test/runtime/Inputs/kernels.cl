// The kernels of the launch library's tests.
typedef uint count;

kernel void add(global count *x, count n) { x[get_global_id(0)] += n; }

kernel void triple(global uint *to, global const uint *from) {
  to[get_global_id(0)] = 3 * from[get_global_id(0)];
}

kernel void reach(global uint *out) {
  atomic_inc(&out[0]);
  atomic_max(&out[1], get_global_id(0));
}

kernel void turn(global uint *x, local uint *shared) {
  shared[get_local_id(0)] = x[get_global_id(0)];
  barrier(CLK_LOCAL_MEM_FENCE);
  x[get_global_id(0)] = shared[get_local_size(0) - 1 - get_local_id(0)];
}

typedef struct {
  uint words[100];
} Large;

kernel void last(global uint *x, Large large) { *x = 10 * *x + large.words[99]; }

kernel void brighten(write_only image2d_t to, read_only image2d_t from, sampler_t sampler) {
  int2 at = {get_global_id(0), 0};
  write_imagef(to, at, read_imagef(from, sampler, at) + 1);
}

#ifdef VULKAN
global uint total = 5;

kernel void tally(uint n) { printf("total %u\n", total += n); }
#endif

#ifdef ADDRESSES
kernel void follow(global uint * global * pointer) { ++**pointer; }
#endif
