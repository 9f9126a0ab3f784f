; RUN: %check-case %s
; A constant lookup table left in the default address space, as CPU front ends emit it.
target triple = "spirv64-unknown-unknown"

@primes = private unnamed_addr constant [8 x i16] [i16 2, i16 3, i16 5, i16 7, i16 11, i16 13, i16 17, i16 19], align 2

define spir_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %b.addr = getelementptr i8, ptr addrspace(1) %in, i64 2
  %b = load i8, ptr addrspace(1) %b.addr, align 1
  %low = and i8 %b, 7
  %i = zext i8 %low to i64
  %p = getelementptr [8 x i16], ptr @primes, i64 0, i64 %i
  %v = load i16, ptr %p, align 2
  store i16 %v, ptr addrspace(1) %out, align 2
  ret void
}
