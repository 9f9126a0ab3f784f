// Accesses through pointers that may lead to many roots share one switch for each kind of access.
// DEFINE: %{launch} = --kernel=k zeros:i32:9 --print buffer:i32:50
// RUN: %check-run %s --api=vulkan --clang=-cl-std=CL2.0 -- %{launch} i32:19 %{launch} i32:20
// RUN: %check-run %s --api=vulkan --clang='-cl-std=CL2.0 --target=spirv32' -- \
// RUN:   %{launch} i32:19 %{launch} i32:20
// CHECK: k.0: 19 22 24 7 1 7 100 0 0
// CHECK: k.0: 50 53 55 7 0 7 100 1 0

// RUN: %sprig --target=vulkan -cl-std=CL2.0 %s -S -o - | FileCheck %s --check-prefix=SHARED
// SHARED: OpName {{.*}} "sprig.dispatch"

// A report names the access, and not the function that makes it.
// RUN: %sprig --target=vulkan -cl-std=CL2.0 --check=bounds %s -o %t.spv
// RUN: %if vulkan %{ not %sprig-run %t.spv %{launch} i32:3 2>&1 | FileCheck %s --check-prefix=BAD %}
#define EACH(X)                                                                                    \
  X(0) X(1) X(2) X(3) X(4) X(5) X(6) X(7) X(8) X(9) X(10) X(11) X(12) X(13) X(14) X(15) X(16)      \
  X(17) X(18) X(19)
#define DECLARE(i) local int a##i[2];
#define FILL(i) a##i[0] = a##i[1] = i;
#define CHOOSE(i) p = which == i ? a##i : p;

__attribute__((noinline)) int bump(int *p, int by) { return *p += by; }

kernel void k(global int *out, global int *in, int which) {
  EACH(DECLARE)
  EACH(FILL)
  int *p = in, own = 100;
  EACH(CHOOSE)
  out[0] = *p;
  out[1] = bump(p, 3);
  atomic_fetch_add((atomic_int *)p, 2);
  out[2] = *p;
  int seen = out[2];
  atomic_compare_exchange_strong((atomic_int *)p, &seen, 7);
  out[3] = which == 19 ? a19[0] : *in;
  out[4] = to_local(p) != NULL;
  int *volatile kept[] = {p, &own};
  out[5] = *kept[0];
  out[6] = *kept[1];
  out[7] = p == in;
  if (which == 3)
    out[8] = p[which]; // BAD: crowds.cl:[[@LINE]]{{.*}}offset 12 of '{{.*}}a3'{{.*}} 8 bytes
}
