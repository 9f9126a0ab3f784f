; A driver may fuse only what the IR lets it.
; RUN: %sprig %s -o - | spirv-dis | FileCheck %s --implicit-check-not=ContractionOff --check-prefixes=CHECK,ON
; RUN: %sprig --fp-contract=fast %s -o - | spirv-dis | FileCheck %s --implicit-check-not=ContractionOff
; RUN: %sprig --fp-contract=off %s -o - | spirv-dis | FileCheck %s --check-prefix=OFF --implicit-check-not=mad
target triple = "spirv64"

; ON: OpExecutionMode %strict ContractionOff
; ON: OpExecutionMode %imports ContractionOff
; CHECK: OpDecorate %{{[0-9]+}} FPFastMathMode NotNaN|NSZ{{$}}
; CHECK: OpExtInst %float %{{[0-9]+}} mad
; OFF-COUNT-3: ContractionOff
define internal spir_func float @product(float %a) {
  %p = fmul float %a, %a
  ret float %p
}
define spir_kernel void @strict(float %a) {
  call spir_func float @product(float %a)
  ret void
}
define spir_kernel void @relaxed(float %a) {
  %p = fmul contract nnan nsz float %a, %a
  call float @llvm.fmuladd.f32(float %p, float %a, float %a)
  ret void
}
define spir_kernel void @imports() {
  call spir_func void @unknown()
  ret void
}
declare spir_func void @unknown()
