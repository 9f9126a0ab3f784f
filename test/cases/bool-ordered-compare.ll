; RUN: %check-case %s
; Signed and unsigned ordering comparisons between i1 values, scalar and vector.
target triple = "spirv64-unknown-unknown"

define spir_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %x = load <4 x i8>, ptr addrspace(1) %in, align 1
  %y.addr = getelementptr i8, ptr addrspace(1) %in, i64 4
  %y = load <4 x i8>, ptr addrspace(1) %y.addr, align 1
  %p = icmp ugt <4 x i8> %x, splat (i8 60)
  %q = icmp ugt <4 x i8> %y, splat (i8 180)
  %vlt = icmp slt <4 x i1> %p, %q
  %v8 = sext <4 x i1> %vlt to <4 x i8>
  store <4 x i8> %v8, ptr addrspace(1) %out, align 1
  %a = extractelement <4 x i1> %p, i32 3
  %b = extractelement <4 x i1> %q, i32 3
  %ugt = icmp ugt i1 %a, %b
  %sge = icmp sge i1 %a, %b
  %r0 = select i1 %ugt, i8 1, i8 2
  %r1 = select i1 %sge, i8 3, i8 4
  %out.1 = getelementptr i8, ptr addrspace(1) %out, i64 4
  store i8 %r0, ptr addrspace(1) %out.1, align 1
  %out.2 = getelementptr i8, ptr addrspace(1) %out, i64 5
  store i8 %r1, ptr addrspace(1) %out.2, align 1
  ret void
}
