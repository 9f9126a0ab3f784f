; Vectors of halves are converted lane by lane, and computed on in float.
; RUN: %opt -passes=sprig-float-intrinsics,sprig-conversions -S %s -o %t.ll
; RUN: FileCheck %s --implicit-check-not='ext <' < %t.ll
; RUN: %native %s > %t.before
; RUN: %native %t.ll | cmp %t.before -
; RUN: %check-case %s --sprig=--verify-each

; CHECK: call <4 x float> @llvm.ceil.v4f32

target triple = "spirv64"

define spir_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %a.at = getelementptr i8, ptr addrspace(1) %in, i64 0
  %a = load <4 x i8>, ptr addrspace(1) %a.at, align 1
  %h = sitofp <4 x i8> %a to <4 x half>
  %third = fdiv <4 x half> %h, splat (half 3.0)
  %r0 = call <4 x half> @llvm.ceil.v4f16(<4 x half> %third)
  %out0 = getelementptr i8, ptr addrspace(1) %out, i64 0
  store <4 x half> %r0, ptr addrspace(1) %out0, align 1
  %r1 = fptosi <4 x half> %third to <4 x i16>
  %out1 = getelementptr i8, ptr addrspace(1) %out, i64 8
  store <4 x i16> %r1, ptr addrspace(1) %out1, align 1
  ret void
}
