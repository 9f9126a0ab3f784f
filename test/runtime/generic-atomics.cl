// Intel's runtime builds an atomic on a generic pointer only when it is told the language's version.
// RUN: %check-run %s --driver=intel --clang=-cl-std=CL2.0 -- --global=4 zeros:i32:1 --print
// CHECK: k.0: 4
__attribute__((noinline)) static void count(atomic_int *counter) { atomic_fetch_add(counter, 1); }

kernel void k(global atomic_int *counter) { count(counter); }
