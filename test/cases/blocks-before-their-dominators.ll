; RUN: %check-case %s
; Blocks listed in reverse of execution order, with a GEP chain running through them and a dead block.
target triple = "spirv64-unknown-unknown"

define spir_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
entry:
  %b = load i8, ptr addrspace(1) %in, align 1
  %n = zext i8 %b to i64
  br label %first
last:
  %p3 = getelementptr i8, ptr addrspace(1) %p2, i64 2
  %v = load i16, ptr addrspace(1) %p3, align 2
  store i16 %v, ptr addrspace(1) %out, align 2
  ret void
orphan:
  br label %last
second:
  %p2 = getelementptr i16, ptr addrspace(1) %p1, i64 %n
  br label %last
first:
  %p1 = getelementptr i32, ptr addrspace(1) %in, i64 %n
  br label %second
}
