; RUN: %check-case %s
; Loads and stores of i24 and i56 that must leave the neighbouring bytes alone.
target triple = "spirv64-unknown-unknown"

define spir_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %fill.addr = getelementptr i8, ptr addrspace(1) %in, i64 64
  %fill = load i64, ptr addrspace(1) %fill.addr, align 8
  store i64 %fill, ptr addrspace(1) %out, align 8
  %out.1 = getelementptr i8, ptr addrspace(1) %out, i64 8
  store i64 %fill, ptr addrspace(1) %out.1, align 8
  %a.addr = getelementptr i8, ptr addrspace(1) %in, i64 3
  %a = load i24, ptr addrspace(1) %a.addr, align 1
  %b.addr = getelementptr i8, ptr addrspace(1) %in, i64 9
  %b = load i56, ptr addrspace(1) %b.addr, align 1
  %a2 = mul i24 %a, 771
  %b2 = add i56 %b, 283686952306183
  %out.2 = getelementptr i8, ptr addrspace(1) %out, i64 1
  store i24 %a2, ptr addrspace(1) %out.2, align 1
  %out.3 = getelementptr i8, ptr addrspace(1) %out, i64 8
  store i56 %b2, ptr addrspace(1) %out.3, align 1
  %wide = zext i24 %a to i32
  %out.4 = getelementptr i8, ptr addrspace(1) %out, i64 16
  store i32 %wide, ptr addrspace(1) %out.4, align 4
  ret void
}
