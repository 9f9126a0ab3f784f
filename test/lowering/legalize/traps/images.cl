// Images, samplers, pointers, vectors and truths all live across the barrier.
// DEFINE: %{run} = -- --global=4 --local=4 zeros:i32:4 --print iota:i32:16 --image=2d:4,1:rgba:signed_int32
// RUN: %check-run %s --sprig=--verify-each %{run}
// RUN: %check-run %s --api=vulkan --sprig='--physical-storage-buffers --lacks=shaderInt8' %{run}
// CHECK: k.0: 13 0 22 27
constant sampler_t nearest = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP | CLK_FILTER_NEAREST;

__attribute__((noinline)) int both(read_only image2d_t image, sampler_t sampler, int x) {
  int4 before = read_imagei(image, sampler, (int2)(x, 0));
  char3 small = (char3)(x, 1, 2);
  barrier(CLK_GLOBAL_MEM_FENCE);
  return before.x + read_imagei(image, sampler, (int2)(3 - x, 0)).x + small[x % 3] + (x ? 0 : 1);
}

kernel void k(global int *out, read_only image2d_t image) {
  int id = get_local_id(0);
  global int *own = out + id;
  if (id == 1)
    __builtin_trap();
  *own = id;
  *own += both(image, nearest, id) + 3 * id;
}
