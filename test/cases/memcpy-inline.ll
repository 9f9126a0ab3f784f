; RUN: %check-case %s
; The inline variants of memcpy and memset, passing through a private buffer.
target triple = "spirv64-unknown-unknown"

define spir_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %tmp = alloca [24 x i8], align 4
  %val.addr = getelementptr i8, ptr addrspace(1) %in, i64 9
  %val = load i8, ptr addrspace(1) %val.addr, align 1
  call void @llvm.memset.inline.p0.i64(ptr %tmp, i8 %val, i64 24, i1 false)
  call void @llvm.memcpy.inline.p0.p1.i64(ptr %tmp, ptr addrspace(1) %in, i64 13, i1 false)
  call void @llvm.memcpy.inline.p1.p0.i64(ptr addrspace(1) %out, ptr %tmp, i64 24, i1 false)
  ret void
}

declare void @llvm.memcpy.inline.p0.p1.i64(ptr, ptr addrspace(1), i64, i1)
declare void @llvm.memcpy.inline.p1.p0.i64(ptr addrspace(1), ptr, i64, i1)
declare void @llvm.memset.inline.p0.i64(ptr, i8, i64, i1)
