; RUN: %check-case %s
; Or, and, xor and add reductions over a vector of i1.
target triple = "spirv64-unknown-unknown"

define spir_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %v = load <8 x i8>, ptr addrspace(1) %in, align 1
  %c = icmp slt <8 x i8> %v, zeroinitializer
  %any = call i1 @llvm.vector.reduce.or.v8i1(<8 x i1> %c)
  %all = call i1 @llvm.vector.reduce.and.v8i1(<8 x i1> %c)
  %par = call i1 @llvm.vector.reduce.xor.v8i1(<8 x i1> %c)
  %sum = call i1 @llvm.vector.reduce.add.v8i1(<8 x i1> %c)
  %r0 = select i1 %any, i8 1, i8 2
  %r1 = select i1 %all, i8 3, i8 4
  %r2 = select i1 %par, i8 5, i8 6
  %r3 = select i1 %sum, i8 7, i8 8
  store i8 %r0, ptr addrspace(1) %out, align 1
  %out.1 = getelementptr i8, ptr addrspace(1) %out, i64 1
  store i8 %r1, ptr addrspace(1) %out.1, align 1
  %out.2 = getelementptr i8, ptr addrspace(1) %out, i64 2
  store i8 %r2, ptr addrspace(1) %out.2, align 1
  %out.3 = getelementptr i8, ptr addrspace(1) %out, i64 3
  store i8 %r3, ptr addrspace(1) %out.3, align 1
  ret void
}

declare i1 @llvm.vector.reduce.add.v8i1(<8 x i1>)
declare i1 @llvm.vector.reduce.and.v8i1(<8 x i1>)
declare i1 @llvm.vector.reduce.or.v8i1(<8 x i1>)
declare i1 @llvm.vector.reduce.xor.v8i1(<8 x i1>)
