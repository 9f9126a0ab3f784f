; A divisor of floats is scaled in case it is huge, unless its last few operations rule that out.
; RUN: %opt -S -passes='sprig-library-operations<target=vulkan>' %s | FileCheck %s
target triple = "spirv64-unknown-unknown"

; CHECK-LABEL: @bounded(
; CHECK-NOT:   fcmp ogt
; CHECK:       ret void
define spir_kernel void @bounded(float %x, i32 %n, ptr addrspace(1) %out) {
  %root = call float @llvm.sqrt.f32(float %x), !fpmath !0
  %length = fadd float %root, 1.0
  %a = fdiv float %x, %length, !fpmath !0
  store volatile float %a, ptr addrspace(1) %out
  %count = sitofp i32 %n to float
  %area = call float @llvm.fmuladd.f32(float %count, float %count, float 0.5)
  %b = fdiv float %x, %area, !fpmath !0
  store volatile float %b, ptr addrspace(1) %out
  %bits = and i32 %n, 1073741823
  %below_two = bitcast i32 %bits to float
  %c = fdiv float %x, %below_two, !fpmath !0
  store volatile float %c, ptr addrspace(1) %out
  %pair = load <2 x float>, ptr addrspace(1) %out
  %d = fdiv <2 x float> %pair, <float 100.0, float 128.0>, !fpmath !0
  store volatile <2 x float> %d, ptr addrspace(1) %out
  %e = fdiv <2 x float> <float -0.5, float poison>, %pair, !fpmath !0
  store volatile <2 x float> %e, ptr addrspace(1) %out
  ret void
}

; CHECK-LABEL:   @unbounded(
; CHECK-COUNT-5: fcmp ogt
define spir_kernel void @unbounded(float %x, i32 %n, ptr addrspace(1) %out) {
  %choice = trunc i32 %n to i1
  %root = call float @llvm.sqrt.f32(float %x), !fpmath !0
  %square = fmul float %root, %root
  %a = fdiv float %x, %square, !fpmath !0
  store volatile float %a, ptr addrspace(1) %out
  %least = call float @llvm.minnum.f32(float %x, float 1.0)
  %b = fdiv float %x, %least, !fpmath !0
  store volatile float %b, ptr addrspace(1) %out
  %bits = and i32 %n, 2139095039
  %finite = bitcast i32 %bits to float
  %c = fdiv float %x, %finite, !fpmath !0
  store volatile float %c, ptr addrspace(1) %out
  %huge = call float @llvm.fmuladd.f32(float %x, float 0.0, float 0x47E0000000000000)
  %either = select i1 %choice, float %huge, float 2.0
  %d = fdiv float %x, %either, !fpmath !0
  store volatile float %d, ptr addrspace(1) %out
  %pair = load <2 x float>, ptr addrspace(1) %out
  %e = fdiv <2 x float> <float 0.5, float 2.0>, %pair, !fpmath !0
  store volatile <2 x float> %e, ptr addrspace(1) %out
  ret void
}

!0 = !{float 2.5}
