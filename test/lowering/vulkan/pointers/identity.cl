// The host says which arguments are one buffer and which are null, to the kernels that can tell.
// DEFINE: %{launches} = --kernel=add buffer:i32:5 --print same:0 \
// DEFINE:   --kernel=add buffer:i32:5 --print buffer:i32:7 \
// DEFINE:   --kernel=bias zeros:i32:3 --print null --kernel=bias zeros:i32:3 --print buffer:i32:9 \
// DEFINE:   --kernel=relate zeros:i32:4 --print iota:i32:4 same:1 \
// DEFINE:   --kernel=relate zeros:i32:4 --print iota:i32:4 iota:i32:4 \
// DEFINE:   --kernel=kept zeros:i32:3 --print null buffer:i32:3 same:2 i32:2
// RUN: %check-run %s -- %{launches}
// RUN: %check-run %s --api=vulkan --clang=--target=spirv32 -- %{launches}
// RUN: %check-run %s --api=vulkan --vulkan='--lacks=shaderInt64 --kernel=add' --check-prefix=ADD -- \
// RUN:   buffer:i32:5 --print same:0
// ADD: add.0: 10

// RUN: %sprig --target=vulkan %s --kernel=add --reflect=- -o %t.spv | FileCheck %s --check-prefix=JSON
// JSON: {"kind": "buffer_identity", "ordinal": 0, "spec_id": 3},
// JSON-NEXT: {"kind": "buffer_identity", "ordinal": 1, "spec_id": 4},
// RUN: %sprig --target=vulkan %s --kernel=blind --reflect=- -o %t.spv | not grep buffer_identity

// CHECK: add.0: 10
// CHECK: add.0: 7
kernel void add(global int *to, global int *from) {
  if (to != from)
    *to = 0;
  *to += *from;
}

// CHECK: bias.0: -1 1 0
// CHECK: bias.0: 9 0 1
kernel void bias(global int *out, global const int *in) {
  out[0] = in ? *in : -1;
  out[1] = (size_t)in == 0;
  out[2] = in > (global int *)0;
}

// CHECK: relate.0: 1 1 1 1
// CHECK: relate.0: 0 0 1 0
kernel void relate(global int *out, global int *a, global int *b) {
  out[0] = (a + 3) - (b + 1) == 2;
  out[1] = b >= a && b < a + 4;
  out[2] = (a + 1 < b + 2) != (b + 2 < a + 1);
  volatile size_t hidden = (size_t)a;
  out[3] = hidden == (size_t)b;
}

// Pointers in memory keep their identity, and still lead to their buffer.
// CHECK: kept.0: 1 1 4
kernel void kept(global int *out, global int *a, global int *b, global int *c, int i) {
  global int *volatile all[] = {a, b, c};
  out[0] = !all[i - 2];
  out[1] = all[i] == all[i - 1];
  ++*all[i];
  out[2] = *b;
}

kernel void blind(global int *a, global int *b, int n) {
  global int *p = a;
  while (p < a + n && *p)
    p++;
  *b = (p - a) + ((size_t)b & 15);
}
