; An image that is a pointer may be chosen, returned and kept in memory, but not followed.
; RUN: %check-run %s --api=vulkan --vulkan=--kernel=k -- --global=2 zeros:f32:2 --print \
; RUN:   buffer:f32:1 --image=2d:1,1:r:float buffer:f32:2 --image=2d:1,1:r:float
; CHECK: k.0: 2 1
; RUN: not %sprig --target=vulkan --kernel=followed %s -o %t.spv 2>&1 | FileCheck %s --check-prefix=FOLLOWED
; FOLLOWED: an image or a sampler is also used as an ordinary pointer
target triple = "spir64"

declare spir_func i64 @_Z13get_global_idj(i32)
declare spir_func <4 x float> @_Z11read_imagef14ocl_image2d_roDv2_i(ptr addrspace(1), <2 x i32>)

define spir_func ptr addrspace(1) @pick(ptr addrspace(1) %a, ptr addrspace(1) %b, i64 %i) {
  %both = alloca [2 x ptr addrspace(1)]
  %second = getelementptr [2 x ptr addrspace(1)], ptr %both, i64 0, i64 1
  store ptr addrspace(1) %b, ptr %both
  store ptr addrspace(1) %a, ptr %second
  %place = getelementptr [2 x ptr addrspace(1)], ptr %both, i64 0, i64 %i
  %image = load ptr addrspace(1), ptr %place
  %exists = icmp ult i64 %i, 2
  %chosen = select i1 %exists, ptr addrspace(1) %image, ptr addrspace(1) null
  ret ptr addrspace(1) %chosen
}

define spir_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %a, ptr addrspace(1) %b) {
  %i = call spir_func i64 @_Z13get_global_idj(i32 0)
  %image = call spir_func ptr addrspace(1) @pick(ptr addrspace(1) %a, ptr addrspace(1) %b, i64 %i)
  %texel = call spir_func <4 x float> @_Z11read_imagef14ocl_image2d_roDv2_i(ptr addrspace(1) %image, <2 x i32> zeroinitializer)
  %red = extractelement <4 x float> %texel, i32 0
  %p = getelementptr float, ptr addrspace(1) %out, i64 %i
  store float %red, ptr addrspace(1) %p
  ret void
}

define spir_kernel void @followed(ptr addrspace(1) %image) !kernel_arg_type !0 {
  store i32 1, ptr addrspace(1) %image
  ret void
}

!0 = !{!"image2d_t"}
