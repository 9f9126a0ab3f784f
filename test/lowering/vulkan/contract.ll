; A multiply and an add are fused where both allow it, and never reassociated for that reason.
; RUN: %opt -passes='sprig-contract<target=vulkan>' -S %s | FileCheck %s --check-prefixes=CHECK,ON
; RUN: %opt -passes='sprig-contract<target=vulkan;fp-contract=fast>' -S %s \
; RUN:   | FileCheck %s --check-prefixes=CHECK,FAST
; RUN: %opt -passes='sprig-contract<target=vulkan;fp-contract=off>' -S %s \
; RUN:   | FileCheck %s --check-prefix=OFF --implicit-check-not='{{call.*fmuladd| contract }}'
; RUN: %check-case %s
target triple = "spirv64-unknown-unknown"

; CHECK-LABEL: @signs(
; CHECK-NEXT: %sum = call contract float @llvm.fmuladd.f32(float %a, float %b, float %c)
; CHECK-NEXT: [[C:%.*]] = fneg float %c
; CHECK-NEXT: %less = call contract float @llvm.fmuladd.f32(float %sum, float %b, float [[C]])
; CHECK-NEXT: [[B:%.*]] = fneg float %b
; CHECK-NEXT: %from = call contract float @llvm.fmuladd.f32(float %less, float [[B]], float %a)
define internal float @signs(float %a, float %b, float %c) {
  %p = fmul contract nnan float %a, %b
  %sum = fadd contract float %c, %p
  %q = fmul contract float %sum, %b
  %less = fsub contract float %q, %c
  %r = fmul contract float %less, %b
  %from = fsub contract float %a, %r
  ret float %from
}

; CHECK-LABEL: @one_sided(
; ON-NEXT: %p = fmul float
; ON-NEXT: %sum = fadd contract float
; ON-NEXT: %q = fmul contract float
; ON-NEXT: %all = fadd float
; FAST-NEXT: %sum = call contract float @llvm.fmuladd
; FAST-NEXT: %all = call contract float @llvm.fmuladd
define internal float @one_sided(float %a, float %b) {
  %p = fmul float %a, %b
  %sum = fadd contract float %p, %a
  %q = fmul contract float %sum, %b
  %all = fadd float %q, %a
  ret float %all
}

; OFF-LABEL: @stated(
; OFF-NEXT: [[P:%.*]] = fmul float %a, %b
; OFF-NEXT: %sum = fadd float [[P]], %a
define internal float @stated(float %a, float %b) {
  %sum = call float @llvm.fmuladd.f32(float %a, float %b, float %a)
  ret float %sum
}

; CHECK-LABEL: @fenced(
; CHECK-NEXT: %sum = fadd contract float
define internal float @fenced(float %a, float %b) {
  %sum = fadd reassoc contract float %a, %b
  %kept = call float @llvm.arithmetic.fence.f32(float %sum)
  ret float %kept
}

define spir_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %byte = load i8, ptr addrspace(1) %in
  %a = uitofp i8 %byte to float
  %x = call float @signs(float %a, float 3.0, float 7.0)
  %y = call float @one_sided(float %x, float 5.0)
  %z = call float @stated(float %y, float 2.0)
  %w = call float @fenced(float %z, float 1.0)
  store float %w, ptr addrspace(1) %out
  ret void
}
