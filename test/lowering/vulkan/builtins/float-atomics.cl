// The device's atomics on floats give what the loops give, and are used only where it has them.
// DEFINE: %{buffer} = --has=shaderBufferFloat32AtomicAdd --has=shaderBufferFloat32AtomicMinMax
// DEFINE: %{local} = --has=shaderSharedFloat32AtomicAdd --has=shaderSharedFloat32AtomicMinMax
// DEFINE: %{run} = %check-run %s --api=vulkan --clang=-cl-std=CL3.0
// DEFINE: %{launch} = --global=64 --local=64 zeros:f32:16 --print
// RUN: %{run} -- %{launch}
// RUN: %{run} --vulkan="%{buffer} %{local}" -- %{launch}
// CHECK: k.0: 1888 -63 63 1888 -63 63 1888 -63 63 1888 -63 63 -2 -1 1 64

// DEFINE: %{translate} = %sprig %s -cl-std=CL3.0 --target=vulkan -S -o - --reflect=%t.json
// RUN: %{translate} | not grep OpAtomicF
// RUN: %{translate} %{buffer} %{local} --denorm-preserve=32 | not grep OpAtomicF
// RUN: %{translate} %{buffer} %{local} | FileCheck %s --check-prefix=ASM
// ASM-DAG: OpAtomicFAddEXT %float
// ASM-DAG: OpAtomicFMinEXT %float
// ASM-DAG: OpAtomicFMaxEXT %float
// RUN: grep shaderBufferFloat32AtomicAdd %t.json | grep shaderSharedFloat32AtomicMinMax
// RUN: %{translate} %{buffer} > %t.spvasm
// RUN: grep shaderBufferFloat32AtomicMinMax %t.json | not grep shaderShared

// The loops on doubles need atomics on 64-bit integers, and the instructions do not.
// DEFINE: %{doubles} = -DT=double --has=shaderBufferFloat64AtomicAdd \
// DEFINE:   --has=shaderBufferFloat64AtomicMinMax --has=shaderSharedFloat64AtomicAdd \
// DEFINE:   --has=shaderSharedFloat64AtomicMinMax
// RUN: %{translate} %{doubles} | grep 'OpAtomicFAddEXT %double'
// RUN: grep shaderSharedFloat64AtomicMinMax %t.json | not grep shaderBufferInt64Atomics
// RUN: %sprig %s -cl-std=CL3.0 --target=vulkan %{doubles} -o %t.spv
// RUN: %if vulkan-driver %{ not %sprig-run %t.spv zeros:f64:16 2>&1 | \
// RUN:   grep -E 'needs the feature shader(Buffer|Shared)Float64Atomic' %}
#ifndef T
#define T float
#endif
#define ATOMIC_(type) atomic_##type
#define ATOMIC(type) ATOMIC_(type)
#define RELAXED memory_order_relaxed, memory_scope_work_group

#define UPDATE(space, p, x)                                                                        \
  atomic_fetch_add_explicit((volatile space ATOMIC(T) *)(p), x, RELAXED);                          \
  atomic_fetch_sub_explicit((volatile space ATOMIC(T) *)(p), 2, RELAXED);                          \
  atomic_fetch_min_explicit((volatile space ATOMIC(T) *)(p) + 1, -x, RELAXED);                     \
  atomic_fetch_max_explicit((volatile space ATOMIC(T) *)(p) + 2, x, RELAXED)

__attribute__((noinline)) static void update_anywhere(T *p, T x) { UPDATE(generic, p, x); }

kernel void k(global T *out) {
  local T plain[3], mixed[4];
  uint id = get_local_id(0);
  T x = id, own[3] = {0, 0, 0};
  if (id < 3)
    plain[id] = mixed[id] = 0;
  if (id == 3)
    mixed[3] = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  UPDATE(global, out, x);
  UPDATE(local, plain, x);
  UPDATE(local, mixed, x);
  atomic_inc((local int *)(mixed + 3));
  update_anywhere(out + 9, x);
  update_anywhere(own, (T)1);
  barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
  if (id < 3) {
    out[3 + id] = plain[id];
    out[6 + id] = mixed[id];
    out[12 + id] = own[id] - (id == 0);
  }
  if (id == 3) { // the buffer as integers too
    ((global int *)out)[15] = as_int((float)*(local int *)(mixed + 3));
  }
}
