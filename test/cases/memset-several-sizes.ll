; RUN: %check-case %s
; Constant memsets that share fill bytes but differ in length, spread over two functions.
target triple = "spirv64-unknown-unknown"

define internal spir_func void @wipe(ptr addrspace(1) %p) noinline {
  call void @llvm.memset.p1.i64(ptr addrspace(1) %p, i8 90, i64 21, i1 false)
  %q = getelementptr i8, ptr addrspace(1) %p, i64 4
  call void @llvm.memset.p1.i64(ptr addrspace(1) %q, i8 0, i64 9, i1 false)
  ret void
}

define spir_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %off8.addr = getelementptr i8, ptr addrspace(1) %in, i64 1
  %off8 = load i8, ptr addrspace(1) %off8.addr, align 1
  %off = zext i8 %off8 to i64
  call void @llvm.memset.p1.i64(ptr addrspace(1) %out, i8 90, i64 5, i1 false)
  %second = getelementptr i8, ptr addrspace(1) %out, i64 1
  call void @llvm.memset.p1.i64(ptr addrspace(1) %second, i8 0, i64 2, i1 false)
  %far = getelementptr i8, ptr addrspace(1) %out, i64 %off
  call spir_func void @wipe(ptr addrspace(1) %far)
  ret void
}

declare void @llvm.memset.p1.i64(ptr addrspace(1), i8, i64, i1)
