; Intrinsics that lli cannot run on every host, against values worked out from their definitions.
; REQUIRES: llvm-22
; RUN: %check-run %s -- --global=1 zeros:x32:4 --print zeros:i32:4 --print zeros:x16:4 --print \
; RUN:   buffer:i32:1,2,3,4,5,6 f32:-1.0006 i32:-4

; The carry-less products of -4 with 3 and with itself, and of the same in four bits.
; CHECK: k.0: 00000004 55555550 00000004 00000000
; The 2 x 3 matrix times its transpose.
; CHECK: k.1: 35 44 44 56
; -1.0006 as a half: to nearest, toward zero, upward and downward.
; CHECK: k.2: bc01 bc00 bc00 bc01

target triple = "spirv64"

define spir_kernel void @k(ptr addrspace(1) %products, ptr addrspace(1) %matrix, ptr addrspace(1) %halves,
                           ptr addrspace(1) %in, float %x, i32 %n) {
  %first = insertelement <2 x i32> poison, i32 %n, i32 0
  %a = shufflevector <2 x i32> %first, <2 x i32> poison, <2 x i32> zeroinitializer
  %b = insertelement <2 x i32> %a, i32 3, i32 0
  %long = call <2 x i32> @llvm.clmul.v2i32(<2 x i32> %a, <2 x i32> %b)
  %a4 = trunc <2 x i32> %a to <2 x i4>
  %b4 = trunc <2 x i32> %b to <2 x i4>
  %short = call <2 x i4> @llvm.clmul.v2i4(<2 x i4> %a4, <2 x i4> %b4)
  %widened = zext <2 x i4> %short to <2 x i32>
  %both = shufflevector <2 x i32> %long, <2 x i32> %widened, <4 x i32> <i32 0, i32 1, i32 2, i32 3>
  store <4 x i32> %both, ptr addrspace(1) %products, align 4

  %copy = alloca [6 x i32]
  call void @llvm.memcpy.p0.p1.i64(ptr %copy, ptr addrspace(1) %in, i64 24, i1 false)
  %m = call <6 x i32> @llvm.matrix.column.major.load.v6i32.i64(ptr %copy, i64 2, i1 false, i32 2, i32 3)
  %t = call <6 x i32> @llvm.matrix.transpose.v6i32(<6 x i32> %m, i32 2, i32 3)
  %p = call <4 x i32> @llvm.matrix.multiply.v4i32.v6i32.v6i32(<6 x i32> %m, <6 x i32> %t, i32 2, i32 3, i32 2)
  call void @llvm.matrix.column.major.store.v4i32.i64(<4 x i32> %p, ptr %copy, i64 2, i1 false, i32 2, i32 2)
  call void @llvm.memcpy.p1.p0.i64(ptr addrspace(1) %matrix, ptr %copy, i64 16, i1 false)

  %nearest = call half @llvm.fptrunc.round.f16.f32(float %x, metadata !"round.tonearest")
  %inward = call half @llvm.fptrunc.round.f16.f32(float %x, metadata !"round.towardzero")
  %up = call half @llvm.fptrunc.round.f16.f32(float %x, metadata !"round.upward")
  %down = call half @llvm.fptrunc.round.f16.f32(float %x, metadata !"round.downward")
  %h0 = insertelement <4 x half> poison, half %nearest, i32 0
  %h1 = insertelement <4 x half> %h0, half %inward, i32 1
  %h2 = insertelement <4 x half> %h1, half %up, i32 2
  %h3 = insertelement <4 x half> %h2, half %down, i32 3
  store <4 x half> %h3, ptr addrspace(1) %halves, align 2
  ret void
}
