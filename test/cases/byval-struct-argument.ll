; RUN: %check-case %s
; A struct passed byval to a callee that modifies its copy, with an sret result.
target triple = "spirv64-unknown-unknown"

%pt = type { i32, i32 }

define internal spir_func void @bump(ptr sret(%pt) align 4 %res, ptr byval(%pt) align 4 %p) noinline {
  %yp = getelementptr %pt, ptr %p, i32 0, i32 1
  %y = load i32, ptr %yp, align 4
  %y2 = add i32 %y, 1000
  store i32 %y2, ptr %yp, align 4
  call void @llvm.memcpy.p0.p0.i64(ptr align 4 %res, ptr align 4 %p, i64 8, i1 false)
  ret void
}

define spir_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %arg = alloca %pt, align 4
  %res = alloca %pt, align 4
  call void @llvm.memcpy.p0.p1.i64(ptr align 4 %arg, ptr addrspace(1) align 4 %in, i64 8, i1 false)
  call spir_func void @bump(ptr sret(%pt) align 4 %res, ptr byval(%pt) align 4 %arg)
  %before = load i64, ptr %arg, align 4
  %after = load i64, ptr %res, align 4
  store i64 %before, ptr addrspace(1) %out, align 8
  %out.1 = getelementptr i8, ptr addrspace(1) %out, i64 8
  store i64 %after, ptr addrspace(1) %out.1, align 8
  ret void
}

declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)
declare void @llvm.memcpy.p0.p1.i64(ptr, ptr addrspace(1), i64, i1)
