; In a vector of integers true is all ones, also when the call spells out the instruction.
; RUN: %check-run %s -- --global=1 zeros:i32:5 --print f32:2
; CHECK: k.0: -1 0 0 -1 1
target triple = "spirv64"

declare spir_func <2 x i32> @_Z20__spirv_FOrdLessThanDv2_fS_(<2 x float>, <2 x float>)
declare spir_func <2 x i32> @_Z18__spirv_SignBitSetDv2_f(<2 x float>)
declare spir_func i32 @_Z20__spirv_FOrdLessThanff(float, float)

define spir_kernel void @k(ptr addrspace(1) %out, float %x) {
  %pair = insertelement <2 x float> <float poison, float -1.0>, float %x, i32 0
  %less = call spir_func <2 x i32> @_Z20__spirv_FOrdLessThanDv2_fS_(<2 x float> zeroinitializer, <2 x float> %pair)
  store <2 x i32> %less, ptr addrspace(1) %out
  %signs = call spir_func <2 x i32> @_Z18__spirv_SignBitSetDv2_f(<2 x float> %pair)
  %second = getelementptr i32, ptr addrspace(1) %out, i32 2
  store <2 x i32> %signs, ptr addrspace(1) %second
  %one = call spir_func i32 @_Z20__spirv_FOrdLessThanff(float 0.0, float %x)
  %last = getelementptr i32, ptr addrspace(1) %out, i32 4
  store i32 %one, ptr addrspace(1) %last
  ret void
}
