; An address that folds to a constant keeps its offset, and initialisers may hold any number.
; RUN: %check-case %s --api=vulkan
target triple = "spirv64-unknown-unknown"

@words = internal constant [4 x i32] [i32 1, i32 2, i32 3, i32 4]
@odd = internal constant { i100, <5 x i3>, bfloat } {
  i100 -12345678901234567890123, <5 x i3> <i3 1, i3 -2, i3 3, i3 -4, i3 -1>, bfloat 1.5 }

define spir_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %p = select i1 true, ptr @words, ptr null
  %q = getelementptr i32, ptr %p, i64 2
  %word = load i32, ptr %q
  store i32 %word, ptr addrspace(1) %out
  %all = load { i100, <5 x i3>, bfloat }, ptr @odd
  %wide = extractvalue { i100, <5 x i3>, bfloat } %all, 0
  %wider = sext i100 %wide to i128
  %out.16 = getelementptr i8, ptr addrspace(1) %out, i64 16
  store i128 %wider, ptr addrspace(1) %out.16
  %lanes = extractvalue { i100, <5 x i3>, bfloat } %all, 1
  %bytes = sext <5 x i3> %lanes to <5 x i8>
  %out.32 = getelementptr i8, ptr addrspace(1) %out, i64 32
  store <5 x i8> %bytes, ptr addrspace(1) %out.32
  %real = extractvalue { i100, <5 x i3>, bfloat } %all, 2
  %out.40 = getelementptr i8, ptr addrspace(1) %out, i64 40
  store bfloat %real, ptr addrspace(1) %out.40
  ret void
}
