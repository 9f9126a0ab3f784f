; RUN: %check-case %s
; An uninitialised workgroup array reached through constant GEP expressions and a flat run-time index.
target triple = "spirv64-unknown-unknown"

@tile = internal addrspace(3) global [16 x i32] undef, align 16

define spir_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %a = load <4 x i32>, ptr addrspace(1) %in, align 4
  %b.addr = getelementptr i8, ptr addrspace(1) %in, i64 16
  %b = load <4 x i32>, ptr addrspace(1) %b.addr, align 4
  store <4 x i32> %a, ptr addrspace(3) getelementptr (<4 x i32>, ptr addrspace(3) @tile, i64 2), align 16
  store <4 x i32> %b, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @tile, i64 48), align 16
  %n.addr = getelementptr i8, ptr addrspace(1) %in, i64 2
  %n = load i8, ptr addrspace(1) %n.addr, align 1
  %low = and i8 %n, 7
  %from8 = or i8 %low, 8
  %i = zext i8 %from8 to i64
  %p = getelementptr i32, ptr addrspace(3) @tile, i64 %i
  %v = load i32, ptr addrspace(3) %p, align 4
  store i32 %v, ptr addrspace(1) %out, align 4
  %w = load i32, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @tile, i64 36), align 4
  %out.1 = getelementptr i8, ptr addrspace(1) %out, i64 4
  store i32 %w, ptr addrspace(1) %out.1, align 4
  ret void
}
