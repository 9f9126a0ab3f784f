// Builtins that have an extension's instruction give the same answers with it and without it.
// REQUIRES: intel
// RUN: %clang --target=spirv64 -cl-std=CL3.0 -O2 -emit-llvm -c %s -o %t.bc
// DEFINE: %{run} = %on-intel %sprig-run %t.spv --build-options=-cl-std=CL3.0 zeros:i32:6 --print buffer:f32:1.5 --print x32:FF0302 | FileCheck %s --match-full-lines
// RUN: %sprig %t.bc -o %t.spv && %{run}
// RUN: spirv-dis %t.spv | FileCheck %s --check-prefix=CORE --implicit-check-not=OpExtension
// RUN: %sprig --spirv-ext=+all %t.bc -o %t.spv && %{run}
// RUN: spirv-dis %t.spv | FileCheck %s --check-prefix=EXTENDED

// CORE: Version: 1.0
// EXTENDED: Version: 1.0
// EXTENDED-DAG: OpSUDot
// EXTENDED-DAG: OpUDotAccSat
// EXTENDED-DAG: OpBitFieldSExtract
// EXTENDED-DAG: OpAtomicFAddEXT
// EXTENDED-DAG: OpAtomicFMaxEXT
// CHECK: k.0: -242 -1 14 -1 1086390016 16712098
// CHECK: k.1: 1.25
kernel void k(global int *out, global atomic_float *real, uint x) {
  out[0] = dot(as_uchar4(x), as_char4(x));
  out[1] = dot_acc_sat(as_uchar4(x), as_uchar4(x), 0xFFFFFF00U);
  out[2] = dot_4x8packed_ss_int(x, x);
  out[3] = bitfield_extract_signed(x, 16, 8);
  out[4] = bit_reverse(x);
  out[5] = bitfield_insert(x, 0x1AU, 4, 6);
  atomic_fetch_sub_explicit(real, 1.0F, memory_order_relaxed, memory_scope_device);
  atomic_fetch_max_explicit(real, 1.25F, memory_order_relaxed, memory_scope_device);
}
