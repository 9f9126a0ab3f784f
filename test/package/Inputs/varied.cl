// Takes a translation through many of its parts: maths, calls, loops, atomics and shared memory.
constant float weights[4] = {0.5f, 1, 2, 4};

__attribute__((noinline)) float wave(global const float *in, int count) {
  float sum = 0;
  for (int i = 0; i < count && in[i] >= 0; i++)
    sum += weights[i & 3] * sin(in[i]);
  return sum;
}

kernel void k(global float *out, global const float *in, global int *total, int count) {
  local float tile[16];
  tile[get_local_id(0)] = wave(in, count);
  barrier(CLK_LOCAL_MEM_FENCE);
  out[get_global_id(0)] = tile[15 - get_local_id(0)];
  atomic_add(total, ((global const char *)in)[count]);
}
