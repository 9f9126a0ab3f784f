; RUN: %check-case %s
; A global table of pointers initialised with byte-offset constant GEPs into another global.
target triple = "spirv64-unknown-unknown"

@data = internal addrspace(1) constant [4 x i32] [i32 101, i32 202, i32 303, i32 404], align 4
@refs = internal addrspace(1) constant [2 x ptr addrspace(1)] [ptr addrspace(1) @data, ptr addrspace(1) getelementptr (i8, ptr addrspace(1) @data, i64 12)], align 8

define spir_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %b = load i8, ptr addrspace(1) %in, align 1
  %bit = and i8 %b, 1
  %i = zext i8 %bit to i64
  %slot = getelementptr [2 x ptr addrspace(1)], ptr addrspace(1) @refs, i64 0, i64 %i
  %p = load ptr addrspace(1), ptr addrspace(1) %slot, align 8
  %v = load i32, ptr addrspace(1) %p, align 4
  store i32 %v, ptr addrspace(1) %out, align 4
  ret void
}
