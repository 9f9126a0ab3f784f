// Every kind of argument arrives, wherever the scalars are put, and through a kernel that is called.
// DEFINE: %{arguments} = i8:-3 zeros:f32:7 --print i16:300 f64:0.5 f32:1,2,3,0 \
// DEFINE:   i32:0,1,2,3,4,5,6,7 i32:7,9 local:16
// DEFINE: %{launches} = --kernel=k %{arguments} --kernel=caller %{arguments}
// RUN: %check-run %s -- %{launches}
// RUN: %check-run %s --api=vulkan --vulkan=--max-push-constants=16 -- %{launches}
// RUN: %check-run %s --api=vulkan --vulkan=--scalars=uniform -- %{launches}
// RUN: %check-run %s --api=vulkan --vulkan='--physical-storage-buffers --scalars=storage' -- %{launches}
// RUN: %check-run %s --api=vulkan --vulkan='--vulkan-version=1.1 --first-spec-id=233' -- %{launches}

typedef struct {
  int numbers[2];
} Pair;

// CHECK: k.1: -3 300 0.5 3 6 9 8
kernel void k(char c, global float *out, short s, double d, float3 v, int8 wide, Pair pair,
              local int *scratch) {
  scratch[-c] = ++pair.numbers[0];
  out[0] = c;
  out[1] = s;
  out[2] = d;
  out[3] = v.z;
  out[4] = wide.s6;
  out[5] = pair.numbers[c + 4];
  out[6] = scratch[3];
}

// CHECK: caller.1: -3 301 0.5 3 6 9 8
kernel void caller(char c, global float *out, short s, double d, float3 v, int8 wide, Pair pair,
                   local int *scratch) {
  k(c, out, s + 1, d, v, wide, pair, scratch);
}
