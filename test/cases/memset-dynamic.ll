; RUN: %check-case %s
; Memsets whose fill byte and length are known only at run time, one of them of length zero.
target triple = "spirv64-unknown-unknown"

define spir_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %len8 = load i8, ptr addrspace(1) %in, align 1
  %val.addr = getelementptr i8, ptr addrspace(1) %in, i64 3
  %val = load i8, ptr addrspace(1) %val.addr, align 1
  %len = zext i8 %len8 to i64
  %dst = getelementptr i8, ptr addrspace(1) %out, i64 3
  call void @llvm.memset.p1.i64(ptr addrspace(1) %dst, i8 %val, i64 %len, i1 false)
  %none = lshr i64 %len, 4
  %dst2 = getelementptr i8, ptr addrspace(1) %out, i64 32
  call void @llvm.memset.p1.i64(ptr addrspace(1) %dst2, i8 -86, i64 %none, i1 false)
  ret void
}

declare void @llvm.memset.p1.i64(ptr addrspace(1), i8, i64, i1)
