; The slice loses its flags and its approximations, and nothing else does.
; RUN: %opt -passes='sprig-exact<exact=k:position>,verify' -S %s | FileCheck %s
; RUN: %opt -passes='print<sprig-exact;exact=k:0>' -disable-output %s 2>&1 \
; RUN:   | FileCheck %s --check-prefix=SLICE --implicit-check-not=': %%free' --implicit-check-not=@other
; RUN: %sprig --exact=k:position --fp-contract=fast %s -o %t.spv
; RUN: %spirv-dis %t.spv | FileCheck %s --check-prefix=OPENCL
; RUN: not %sprig --exact=k %s 2>&1 | grep 'must have the form KERNEL:ARGUMENT'
; RUN: not %sprig --exact=scale:0 %s 2>&1 | grep 'there is no such kernel'
; RUN: not %sprig --exact=k:3 %s 2>&1 | grep 'the kernel has no such argument'
; RUN: not %sprig --exact=k:x %s 2>&1 | grep 'no buffer or image'
target triple = "spirv64"

; SLICE: @k: %tested = fmul
; OPENCL: OpExecutionMode %k ContractionOff
; OPENCL: FPFastMathMode

@tile = internal addrspace(3) global float undef
@spare = internal addrspace(3) global float undef

declare spir_func float @_Z10native_sinf(float)
declare spir_func float @_Z13native_divideff(float, float)

; CHECK-LABEL: @scale(
; CHECK-NEXT:  fmul float
define internal spir_func float @scale(float %a, float %ignored) {
  %product = fmul fast float %a, 3.0
  ret float %product
}

define internal spir_func void @put(ptr addrspace(1) %p, float %value) {
  store float %value, ptr addrspace(1) %p
  ret void
}

; CHECK-LABEL: @k(
; CHECK:       %tested = fmul float
; CHECK-NEXT:  %small = fcmp olt
; CHECK:       %sine = call spir_func float @__spirv_ocl_sin(float %x)
; CHECK:       %chosen = phi float
; CHECK:       %kept = fadd float
; CHECK:       %free.local = fadd fast float
; CHECK:       %shared = fdiv float %x, 7.000000e+00{{$}}
; CHECK:       [[PRODUCT:%.*]] = fmul float %a, %b
; CHECK-NEXT:  %mixed = fadd float [[PRODUCT]], %x
; CHECK-NEXT:  %free.argument = fsub fast float
; CHECK-NEXT:  %scaled = call spir_func float @scale(
; CHECK:       %free.sine = call fast spir_func float @_Z10native_sinf(
; CHECK-NEXT:  %free.scaled = call fast spir_func float @scale.1(
define spir_kernel void @k(ptr addrspace(1) %position, ptr addrspace(1) %colour, float %x) {
entry:
  %slot = alloca float
  %tested = fmul fast float %x, %x
  %small = fcmp fast olt float %tested, 1.0
  br i1 %small, label %then, label %join
then:
  %sine = call fast spir_func float @_Z10native_sinf(float %x)
  br label %join
join:
  %chosen = phi fast float [%sine, %then], [%x, %entry]
  %kept = fadd fast float %chosen, 1.0
  store float %kept, ptr %slot
  %free.local = fadd fast float %x, 2.0
  store float %free.local, ptr addrspace(3) @spare
  %shared = call spir_func float @_Z13native_divideff(float %x, float 7.0)
  store float %shared, ptr addrspace(3) @tile
  %a = load float, ptr %slot
  %b = load float, ptr addrspace(3) @tile
  %mixed = call float @llvm.fmuladd.f32(float %a, float %b, float %x)
  %free.argument = fsub fast float %x, 5.0
  %scaled = call fast spir_func float @scale(float %mixed, float %free.argument)
  call spir_func void @put(ptr addrspace(1) %position, float %scaled)
  %free.sine = call fast spir_func float @_Z10native_sinf(float %scaled)
  %free.scaled = call fast spir_func float @scale(float %free.sine, float %x)
  store float %free.scaled, ptr addrspace(1) %colour
  ret void
}

; CHECK-LABEL: @other(
; CHECK-NEXT:  fadd fast
; CHECK-LABEL: @scale.1(
; CHECK-NEXT:  fmul fast
define spir_kernel void @other(ptr addrspace(1) %position, float %x) {
  %sum = fadd fast float %x, 1.0
  call spir_func void @put(ptr addrspace(1) %position, float %sum)
  ret void
}
