target triple = "spirv64"

define spir_kernel void @k(ptr addrspace(1) %out) {
  %count = call i32 @_Z20__spirv_SpecConstantii(i32 7, i32 3)
  %scale = call float @_Z20__spirv_SpecConstantif(i32 8, float 2.0)
  %negates = call i1 @_Z20__spirv_SpecConstantib(i32 9, i1 false)
  %more = add i32 %count, 1
  %real = sitofp i32 %more to float
  %product = fmul float %real, %scale
  %negative = fneg float %product
  %result = select i1 %negates, float %negative, float %product
  store float %result, ptr addrspace(1) %out
  ret void
}

declare i32 @_Z20__spirv_SpecConstantii(i32, i32)
declare float @_Z20__spirv_SpecConstantif(i32, float)
declare i1 @_Z20__spirv_SpecConstantib(i32, i1)
