; RUN: %check-case %s
; A GEP with a vector index that yields a vector of pointers, read lane by lane.
target triple = "spirv64-unknown-unknown"

define spir_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %raw = load <2 x i64>, ptr addrspace(1) %in, align 8
  %idx = and <2 x i64> %raw, splat (i64 63)
  %ps = getelementptr i32, ptr addrspace(1) %in, <2 x i64> %idx
  %p0 = extractelement <2 x ptr addrspace(1)> %ps, i32 0
  %p1 = extractelement <2 x ptr addrspace(1)> %ps, i32 1
  %v0 = load i32, ptr addrspace(1) %p0, align 4
  %v1 = load i32, ptr addrspace(1) %p1, align 4
  store i32 %v0, ptr addrspace(1) %out, align 4
  %out.1 = getelementptr i8, ptr addrspace(1) %out, i64 4
  store i32 %v1, ptr addrspace(1) %out.1, align 4
  ret void
}
