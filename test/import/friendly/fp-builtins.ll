; DPC++'s llvm.fpbuiltin.* are the plain operations, within the error that each call allows.
; RUN: %check-run %s -- zeros:f32:8 --print f32:9 f32:4
; CHECK: k.0: 2.25 13 1 3 36 5 0 1

; A bound outweighs the flags that allow any error, and one below OpenCL's asks for exact division.
; RUN: %opt -passes=sprig-fp-builtins -S %s | FileCheck %s --check-prefix=IR
; IR: fdiv nsz float %a, %b, !fpmath
; RUN: %sprig %s -S -o - | not grep correctly-rounded
; RUN: sed 's/"2.5"/"1.0"/' %s | %sprig - -S -o - | grep correctly-rounded

; A function cannot be made more exact without the extension.
; RUN: sed 's/"4.0"/"1.0"/' %s > %t.ll
; RUN: not %sprig-unchecked %t.ll -o %t.spv 2>&1 | FileCheck %s --check-prefix=TIGHT
; RUN: not %sprig-unchecked %t.ll --target=vulkan -o %t.spv 2>&1 | FileCheck %s --check-prefix=TIGHT
; TIGHT: may be 4 ULP off; a bound of 1 needs OpenCL and --spirv-ext=+SPV_INTEL_fp_max_error
; RUN: %if recent-spirv-headers && recent-spirv-tools %{ \
; RUN:   %sprig %t.ll --spirv-ext=+SPV_INTEL_fp_max_error -S -o - | grep -c 'FPMaxErrorDecorationINTEL 1$' | grep 3 %}
; RUN: sed 's/"4.0"/"high"/' %s | not %sprig - 2>&1 | grep 'must be a number'
target triple = "spir64"

declare float @llvm.fpbuiltin.fdiv.f32(float, float)
declare float @llvm.fpbuiltin.fadd.f32(float, float)
declare float @llvm.fpbuiltin.frem.f32(float, float)
declare float @llvm.fpbuiltin.sqrt.f32(float)
declare float @llvm.fpbuiltin.ldexp.f32.i32(float, i32)
declare float @llvm.fpbuiltin.hypot.f32(float, float)
declare void @llvm.fpbuiltin.sincos.f32(float, ptr addrspace(1), ptr addrspace(1))

define spir_kernel void @k(ptr addrspace(1) %out, float %a, float %b) {
  %quotient = call nsz arcp afn float @llvm.fpbuiltin.fdiv.f32(float %a, float %b) "fpbuiltin-max-error"="2.5"
  %sum = call float @llvm.fpbuiltin.fadd.f32(float %a, float %b)
  %rest = call float @llvm.fpbuiltin.frem.f32(float %a, float %b)
  %root = call float @llvm.fpbuiltin.sqrt.f32(float %a) "fpbuiltin-max-error"="3.0"
  %scaled = call float @llvm.fpbuiltin.ldexp.f32.i32(float %a, i32 2)
  %side = call float @llvm.fpbuiltin.hypot.f32(float 3.0, float %b) "fpbuiltin-max-error"="4.0"
  %v0 = insertelement <8 x float> zeroinitializer, float %quotient, i32 0
  %v1 = insertelement <8 x float> %v0, float %sum, i32 1
  %v2 = insertelement <8 x float> %v1, float %rest, i32 2
  %v3 = insertelement <8 x float> %v2, float %root, i32 3
  %v4 = insertelement <8 x float> %v3, float %scaled, i32 4
  %v5 = insertelement <8 x float> %v4, float %side, i32 5
  ; A device may be a few ULP off, so the results are rounded to quarters.
  %quarters = fmul <8 x float> %v5, splat (float 4.0)
  %whole = call <8 x float> @llvm.rint(<8 x float> %quarters)
  %rounded = fmul <8 x float> %whole, splat (float 0.25)
  store <8 x float> %rounded, ptr addrspace(1) %out
  %sine = getelementptr float, ptr addrspace(1) %out, i64 6
  %cosine = getelementptr float, ptr addrspace(1) %out, i64 7
  %zero = fsub float %a, %a
  call void @llvm.fpbuiltin.sincos.f32(float %zero, ptr addrspace(1) %sine, ptr addrspace(1) %cosine) "fpbuiltin-max-error"="4.0"
  ret void
}
