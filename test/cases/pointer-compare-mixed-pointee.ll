; RUN: %check-case %s
; Equality, ordering and null tests on pointers derived with different element types.
target triple = "spirv64-unknown-unknown"

define spir_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %b = load i8, ptr addrspace(1) %in, align 1
  %i = zext i8 %b to i64
  %twice = shl i64 %i, 1
  %p = getelementptr i32, ptr addrspace(1) %in, i64 %i
  %q = getelementptr i16, ptr addrspace(1) %in, i64 %twice
  %r = getelementptr i64, ptr addrspace(1) %in, i64 %i
  %eq = icmp eq ptr addrspace(1) %p, %q
  %lt = icmp ult ptr addrspace(1) %r, %q
  %set = icmp ne ptr addrspace(1) %p, null
  %r0 = select i1 %eq, i8 1, i8 2
  %r1 = select i1 %lt, i8 3, i8 4
  %r2 = select i1 %set, i8 5, i8 6
  store i8 %r0, ptr addrspace(1) %out, align 1
  %out.1 = getelementptr i8, ptr addrspace(1) %out, i64 1
  store i8 %r1, ptr addrspace(1) %out.1, align 1
  %out.2 = getelementptr i8, ptr addrspace(1) %out, i64 2
  store i8 %r2, ptr addrspace(1) %out.2, align 1
  ret void
}
