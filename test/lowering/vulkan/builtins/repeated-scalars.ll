; A scalar argument of a maths function is repeated in each lane, even if it is the first.
; RUN: %check-run %s -- zeros:f32:4 --print f32:8 f32:3
; RUN: %check-run %s --api=vulkan --sprig=--fused-fma -- zeros:f32:4 --print f32:8 f32:3
; CHECK: k.0: 5 7 2 2
target triple = "spirv64"

declare spir_func <2 x float> @_Z4fmodfDv2_f(float, <2 x float>)
declare spir_func <2 x float> @_Z3fmafff(float, float, float)
declare spir_func <2 x float> @_Z4fdimfDv2_f(float, <2 x float>)

define spir_kernel void @k(ptr addrspace(1) %out, float %x, float %y) {
  %sum = call spir_func <2 x float> @_Z3fmafff(float %x, float %y, float -5.0)
  %nineteen = extractelement <2 x float> %sum, i32 1
  %rests = call spir_func <2 x float> @_Z4fmodfDv2_f(float %nineteen, <2 x float> <float 7.0, float 12.0>)
  store <2 x float> %rests, ptr addrspace(1) %out
  %gaps = call spir_func <2 x float> @_Z4fdimfDv2_f(float %x, <2 x float> splat (float 6.0))
  %next = getelementptr <2 x float>, ptr addrspace(1) %out, i32 1
  store <2 x float> %gaps, ptr addrspace(1) %next
  ret void
}
