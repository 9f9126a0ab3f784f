// A loop is marked for unrolling if that makes every index of a small private array constant.
// RUN: %sprig --target=vulkan %s -S -o - | FileCheck %s --check-prefix=CODE
// RUN: %check-run %s -- --kernel=nest zeros:u32:1 --print iota:u32:80 u32:2
// CHECK: nest.0: 25020

#define FILL(count)                                                                                \
  for (int i = 0; i < count; i++)                                                                  \
  words[i] = in[i] * n

// The loop over n stays. The last one follows another at once, so it gets a new back edge.
// CODE-LABEL: %nest = OpFunction
// CODE-DAG: OpLoopMerge {{.*}} None
// CODE-DAG: OpLoopMerge {{.*}} Unroll
// CODE-DAG: OpLoopMerge {{.*}} Unroll
// CODE-DAG: OpLoopMerge {{.*}} Unroll
// CODE-NOT: OpLoopMerge
kernel void nest(global uint *out, global uint *in, uint n) {
  uint words[80], sum = 0;
  FILL(80);
  for (uint k = 0; k < n; k++)
    for (int i = 0; i < 80; i++)
      words[i] += in[i] * in[k];
  for (int i = 0; i < 80; i++)
    sum += words[i] * (i / 40 + 1) * in[i % 2 + 1];
  *out = sum;
}

// CODE-LABEL: %varies = OpFunction
// CODE-NOT: {{ }}Unroll
kernel void varies(global uint *out, global uint *in, uint n) {
  uint words[80];
  FILL(80);
  *out = words[n];
}

// CODE-LABEL: %large = OpFunction
// CODE-NOT: {{ }}Unroll
kernel void large(global uint *out, global uint *in, uint n) {
  uint words[200];
  FILL(200);
  for (int i = 0; i < 200; i++)
    out[i] = words[199 - i];
}

// CODE-LABEL: %many_trips = OpFunction
// CODE-NOT: {{ }}Unroll
kernel void many_trips(global uint *out, global uint *in) {
  uint words[4] = {0};
  for (int i = 0; i < 100000; i++)
    words[i & 3] += in[i];
  *out = words[1];
}

// CODE-LABEL: %forbidden = OpFunction
// CODE-NOT: {{ }}Unroll
// CODE: OpLoopMerge {{.*}} DontUnroll
kernel void forbidden(global uint *out, global uint *in, uint n) {
  uint words[80];
  FILL(80);
#pragma nounroll
  for (int i = 0; i < 80; i++)
    out[i] = words[79 - i];
}
