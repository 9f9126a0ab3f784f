; What LLVM 19 writes in another way than later releases. Those upgrade it as they read it, and a
; build with an older one meets it as it is.
; RUN: %check-case %s --sprig=--verify-each
; RUN: %sprig %s -o - | %spirv-dis | FileCheck %s

; CHECK: OpDecorate %in FuncParamAttr NoCapture
; CHECK: OpLoad %ushort %{{.*}} Aligned 2

target triple = "spirv64"

define spir_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) nocapture %in) {
  %slot = alloca <4 x i16>
  call void @llvm.lifetime.start.p0(i64 8, ptr %slot)
  %a = load <4 x i16>, ptr addrspace(1) %in
  %mask = icmp slt <4 x i16> %a, zeroinitializer
  %steps = call <4 x i16> @llvm.experimental.stepvector.v4i16()
  store <4 x i16> %steps, ptr %slot

  %later = getelementptr i8, ptr addrspace(1) %in, i64 10
  %loaded = call <4 x i16> @llvm.masked.load.v4i16.p1(ptr addrspace(1) %later, i32 2, <4 x i1> %mask, <4 x i16> %steps)
  call void @llvm.masked.store.v4i16.p0(<4 x i16> %a, ptr %slot, i32 8, <4 x i1> %mask)
  %sources = getelementptr i32, ptr addrspace(1) %later, <4 x i16> %steps
  %gathered = call <4 x i16> @llvm.masked.gather.v4i16.v4p1(<4 x ptr addrspace(1)> %sources, i32 0, <4 x i1> %mask, <4 x i16> %a)
  %targets = getelementptr i32, ptr addrspace(1) %out, <4 x i16> %steps
  call void @llvm.masked.scatter.v4i16.v4p1(<4 x i16> %loaded, <4 x ptr addrspace(1)> %targets, i32 4, <4 x i1> %mask)

  %stored = load <4 x i16>, ptr %slot
  call void @llvm.lifetime.end.p0(i64 8, ptr %slot)
  %left = call <4 x i16> @llvm.vector.splice.v4i16(<4 x i16> %gathered, <4 x i16> %stored, i32 1)
  %right = call <4 x i16> @llvm.vector.splice.v4i16(<4 x i16> %loaded, <4 x i16> %stored, i32 -1)
  %out2 = getelementptr <4 x i16>, ptr addrspace(1) %out, i64 2
  store <4 x i16> %left, ptr addrspace(1) %out2
  %out3 = getelementptr <4 x i16>, ptr addrspace(1) %out, i64 3
  store <4 x i16> %right, ptr addrspace(1) %out3
  ret void
}

declare void @llvm.lifetime.start.p0(i64, ptr)
declare void @llvm.lifetime.end.p0(i64, ptr)
declare <4 x i16> @llvm.experimental.stepvector.v4i16()
declare <4 x i16> @llvm.masked.load.v4i16.p1(ptr addrspace(1), i32, <4 x i1>, <4 x i16>)
declare void @llvm.masked.store.v4i16.p0(<4 x i16>, ptr, i32, <4 x i1>)
declare <4 x i16> @llvm.masked.gather.v4i16.v4p1(<4 x ptr addrspace(1)>, i32, <4 x i1>, <4 x i16>)
declare void @llvm.masked.scatter.v4i16.v4p1(<4 x i16>, <4 x ptr addrspace(1)>, i32, <4 x i1>)
declare <4 x i16> @llvm.vector.splice.v4i16(<4 x i16>, <4 x i16>, i32)
