; SPIR 1.2 passes a kernel its sampler as an i32.
; RUN: %sprig %s -o %t.spv
; RUN: %sprig %s --target=vulkan -o %t.vulkan.spv
; DEFINE: %{launch} = zeros:f32:4 --print buffer:f32:1,2,3,4 --image=2d:1,1:rgba:float sampler:unnormalized:clamp_to_edge:nearest
; RUN: %if opencl %{ %sprig-run %t.spv %{launch} | FileCheck %s %}
; RUN: %if vulkan %{ %sprig-run %t.vulkan.spv %{launch} | FileCheck %s %}
; CHECK: k.0: 1 2 3 4
target triple = "spir64"
%image = type target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0)

declare spir_func <4 x float> @_Z11read_imagef14ocl_image2d_ro11ocl_samplerDv2_i(%image, i32, <2 x i32>)

define spir_kernel void @k(ptr addrspace(1) %out, %image %image, i32 %sampler) {
  %texel = call spir_func <4 x float> @_Z11read_imagef14ocl_image2d_ro11ocl_samplerDv2_i(%image %image, i32 %sampler, <2 x i32> <i32 5, i32 5>)
  store <4 x float> %texel, ptr addrspace(1) %out
  ret void
}
