; RUN: %check-case %s
; Funnel shifts by run-time amounts of zero, the bit width and more than the width.
target triple = "spirv64-unknown-unknown"

define spir_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %a.addr = getelementptr i8, ptr addrspace(1) %in, i64 4
  %a = load i32, ptr addrspace(1) %a.addr, align 4
  %b.addr = getelementptr i8, ptr addrspace(1) %in, i64 8
  %b = load i32, ptr addrspace(1) %b.addr, align 4
  %n8.addr = getelementptr i8, ptr addrspace(1) %in, i64 1
  %n8 = load i8, ptr addrspace(1) %n8.addr, align 1
  %n = zext i8 %n8 to i32
  %zero = and i32 %n, 15
  %width = and i32 %n, 32
  %r0 = call i32 @llvm.fshl.i32(i32 %a, i32 %b, i32 %zero)
  %r1 = call i32 @llvm.fshr.i32(i32 %a, i32 %b, i32 %width)
  %r2 = call i32 @llvm.fshl.i32(i32 %a, i32 %b, i32 %n)
  store i32 %r0, ptr addrspace(1) %out, align 4
  %out.1 = getelementptr i8, ptr addrspace(1) %out, i64 4
  store i32 %r1, ptr addrspace(1) %out.1, align 4
  %out.2 = getelementptr i8, ptr addrspace(1) %out, i64 8
  store i32 %r2, ptr addrspace(1) %out.2, align 4
  ret void
}

declare i32 @llvm.fshl.i32(i32, i32, i32)
declare i32 @llvm.fshr.i32(i32, i32, i32)
