// A builtin variable has a low id, however much code comes before its first use.
// RUN: %sprig %s -o - | %spirv-dis --raw-id | FileCheck %s
// RUN: %sprig --no-quirk=high-ids %s -o - | %spirv-dis --raw-id | FileCheck %s --check-prefix=PLAIN

// CHECK: OpEntryPoint Kernel %{{[0-9]+}} "k" %{{[0-9][0-9] %[0-9][0-9]$}}
// PLAIN: OpEntryPoint Kernel %{{[0-9]+}} "k" %{{[0-9][0-9][0-9] %[0-9][0-9][0-9]$}}
#define TEN(x) x x x x x x x x x x
kernel void k(volatile global int *p) {
  TEN(TEN(*p += 1;))
  p[get_global_id(0)] = get_local_id(0);
}
