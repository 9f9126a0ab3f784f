; RUN: %check-case %s
; Truncation of odd and non-zero even values to i1, then bitwise logic on the results.
target triple = "spirv64-unknown-unknown"

define spir_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %odd = load i8, ptr addrspace(1) %in, align 1
  %even.addr = getelementptr i8, ptr addrspace(1) %in, i64 1
  %even = load i8, ptr addrspace(1) %even.addr, align 1
  %t = trunc i8 %odd to i1
  %f = trunc i8 %even to i1
  %both = and i1 %t, %f
  %either = or i1 %t, %f
  %r0 = select i1 %f, i8 3, i8 5
  %r1 = select i1 %both, i8 7, i8 9
  %r2 = sext i1 %either to i8
  store i8 %r0, ptr addrspace(1) %out, align 1
  %out.1 = getelementptr i8, ptr addrspace(1) %out, i64 1
  store i8 %r1, ptr addrspace(1) %out.1, align 1
  %out.2 = getelementptr i8, ptr addrspace(1) %out, i64 2
  store i8 %r2, ptr addrspace(1) %out.2, align 1
  ret void
}
