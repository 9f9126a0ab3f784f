// Where many kernels share many functions, those with like buffers and local arrays share the
// variables for them, and so the functions. The arguments have other positions in `odd` kernels.
// DEFINE: %{launches} = --kernel=even0 zeros:i32:4 --print buffer:i32:5 local:8 \
// DEFINE:   --kernel=even31 buffer:i32:1,0,0,0 --print same:0 local:64 \
// DEFINE:   --kernel=odd0 i32:3 local:64 zeros:i32:4 --print null \
// DEFINE:   --kernel=odd31 i32:3 local:64 iota:i32:4 --print same:2 \
// DEFINE:   --kernel=fewer buffer:i32:2 --print
// RUN: %check-run %s --api=vulkan --clang=-cl-std=CL2.0 -- %{launches}
// CHECK: even0.0: 2 2 3 0
// CHECK: even31.0: 3 33 34 1
// CHECK: odd0.2: 2 5 6 2
// CHECK: odd31.2: 2 36 37 1
// CHECK: fewer.0: 4

// RUN: %sprig --target=vulkan -cl-std=CL2.0 %s -S -o %t.spvasm --reflect=%t.json
// RUN: grep 'OpName .* "last' %t.spvasm | count 4
// RUN: %sprig --target=vulkan -cl-std=CL2.0 --check=bounds %s -o %t.spv
// RUN: %if vulkan %{ not %sprig-run %t.spv --kernel=even31 zeros:i32:4 same:0 local:8 2>&1 \
// RUN:   | FileCheck %s --check-prefix=BAD %}
// BAD: offset 60 of 'given'{{.*}} 8 bytes
// No kernel has another's local memory.
// RUN: grep '"local_memory", "size": 4}' %t.json | count 68
#define OWN __attribute__((noinline)) static void
#define LINK(name, next)                                                                           \
  OWN name(int *p) {                                                                               \
    next(p);                                                                                       \
    ++*p;                                                                                          \
  }
#define FOUR(name, next)                                                                           \
  LINK(name##c, next) LINK(name##b, name##c) LINK(name##a, name##b) LINK(name, name##a)
#define SIXTEEN(name, next)                                                                        \
  FOUR(name##z, next) FOUR(name##y, name##z) FOUR(name##x, name##y) FOUR(name, name##x)

OWN last(volatile int *p) { *p = *p; }
SIXTEEN(f3, last) SIXTEEN(f2, f3) SIXTEEN(f1, f2) SIXTEEN(f0, f1)

#define BODY(start, f)                                                                             \
  local int tile;                                                                                  \
  int at = in == out ? 15 : 1;                                                                     \
  tile = start, given[at] = start + 1;                                                             \
  f(out), f(&tile), f(given + at);                                                                 \
  out[1] = tile, out[2] = given[at], out[3] = in ? in == out : 2;
#define PAIR(n, f)                                                                                 \
  kernel void even##n(global int *out, global int *in, local int *given) { BODY(n, f) }            \
  kernel void odd##n(int more, local int *given, global int *out, global int *in) {                \
    BODY(n + more, f)                                                                              \
  }
#define TWO(n) PAIR(n##0, f0) PAIR(n##1, f0)
#define EIGHT(n) TWO(n##0) TWO(n##1) TWO(n##2) TWO(n##3)

// A driver inlines everything, so the kernels that run call only the end of the chain.
PAIR(0, f3zb)
EIGHT(1) EIGHT(2) EIGHT(3) EIGHT(4)
PAIR(31, f3zb)
kernel void fewer(global int *out) { f3zb(out); }
