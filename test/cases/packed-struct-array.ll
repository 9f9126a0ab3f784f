; RUN: %check-case %s
; An array of seven-byte packed structs indexed at run time, with misaligned members.
target triple = "spirv64-unknown-unknown"

%cell = type <{ i8, i32, i16 }>

define spir_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %i8 = load i8, ptr addrspace(1) %in, align 1
  %i = zext i8 %i8 to i64
  %src = getelementptr %cell, ptr addrspace(1) %in, i64 %i
  %whole = load %cell, ptr addrspace(1) %src, align 1
  %dst = getelementptr %cell, ptr addrspace(1) %out, i64 1
  store %cell %whole, ptr addrspace(1) %dst, align 1
  %fp = getelementptr %cell, ptr addrspace(1) %in, i64 %i, i32 1
  %f = load i32, ptr addrspace(1) %fp, align 1
  %dp = getelementptr %cell, ptr addrspace(1) %out, i64 3, i32 1
  store i32 %f, ptr addrspace(1) %dp, align 1
  ret void
}
