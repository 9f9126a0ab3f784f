; RUN: %check-case %s
; Horizontal or, add and signed-minimum reductions of integer vectors.
target triple = "spirv64-unknown-unknown"

define spir_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %a = load <4 x i8>, ptr addrspace(1) %in, align 1
  %b.addr = getelementptr i8, ptr addrspace(1) %in, i64 32
  %b = load <8 x i32>, ptr addrspace(1) %b.addr, align 4
  %o = call i8 @llvm.vector.reduce.or.v4i8(<4 x i8> %a)
  %s = call i32 @llvm.vector.reduce.add.v8i32(<8 x i32> %b)
  %m = call i32 @llvm.vector.reduce.smin.v8i32(<8 x i32> %b)
  store i8 %o, ptr addrspace(1) %out, align 1
  %out.1 = getelementptr i8, ptr addrspace(1) %out, i64 4
  store i32 %s, ptr addrspace(1) %out.1, align 4
  %out.2 = getelementptr i8, ptr addrspace(1) %out, i64 8
  store i32 %m, ptr addrspace(1) %out.2, align 4
  ret void
}

declare i32 @llvm.vector.reduce.add.v8i32(<8 x i32>)
declare i8 @llvm.vector.reduce.or.v4i8(<4 x i8>)
declare i32 @llvm.vector.reduce.smin.v8i32(<8 x i32>)
