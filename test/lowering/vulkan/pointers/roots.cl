// Pointers that may lead to several roots, and pointers in memory, in both pointer widths.
// DEFINE: %{launches} = --kernel=swap zeros:i32:4 --print iota:i32:4 --print i32:3 \
// DEFINE:   --kernel=spaces zeros:i32:4 --print local:8 --kernel=table zeros:i32:3 --print i32:1 \
// DEFINE:   --kernel=backwards zeros:i32:2 --print iota:i32:4 --kernel=twice iota:i32:2 --print same:0
// RUN: %check-run %s --api=vulkan --clang=-cl-std=CL2.0 -- %{launches}
// RUN: %check-run %s --api=vulkan --clang='-cl-std=CL2.0 --target=spirv32' -- %{launches}
// Lavapipe 26 loads from a uniform device address even in a branch that no work-item takes.
// RUN: %check-run %s --api=vulkan --clang=-cl-std=CL2.0 --skip-driver=recent-lavapipe \
// RUN:   --vulkan='--physical-storage-buffers --constants-in-buffer' -- %{launches}

// CHECK: swap.0: 3 4 5 6
// CHECK: swap.1: 2 3 4 5
kernel void swap(global int *a, global int *b, int rounds) {
  for (int round = 0; round < rounds; round++) {
    for (int i = 0; i < 4; i++)
      a[i] = b[i] + 1;
    global int *old = a;
    a = b;
    b = old;
  }
}

typedef struct {
  int *at;
  int step;
} Cursor;

__attribute__((noinline)) int *advance(Cursor *cursor) {
  *cursor->at += cursor->step;
  return cursor->at;
}

__attribute__((noinline)) int space_of(int *p) {
  return 100 * (to_global(p) != 0) + 10 * (to_local(p) != 0) + (to_private(p) != 0);
}

// CHECK: spaces.0: 1 100 10 127
kernel void spaces(global int *out, local int *shared) {
  int own = 4;
  shared[1] = 20;
  Cursor cursors[] = {{out, 1}, {shared + 1, 2}, {&own, 1}};
  out[1] = space_of(advance(&cursors[0]));
  out[2] = space_of(advance(&cursors[1]));
  out[3] = 100 * space_of(advance(&cursors[2])) + own + shared[1];
}

constant char one[] = "one", three[] = "three";
constant char *constant names[] = {one, three + 2, 0};

// CHECK: table.0: 114 110 -1
kernel void table(global int *out, int i) {
  out[0] = names[i][0];
  out[1] = names[i - 1][i];
  out[2] = names[i + 1] ? 0 : -1;
}

// A pointer that steps off the front of its buffer is still less than the front.
// CHECK: backwards.0: 3210 -1
kernel void backwards(global int *out, global int *in) {
  global int *p = in + 3;
  for (; p >= in; p--)
    out[0] = 10 * out[0] + *p;
  out[1] = p - in;
}

// CHECK: twice.0: 7 7
kernel void twice(global int *a, global int *b) {
  a[0] = 5;
  b[0] = 7;
  a[1] = a[0];
}
