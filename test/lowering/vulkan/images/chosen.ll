; Handles that pass through a select, memory and a return, with SPIR-V's spelling of the builtins.
; RUN: %check-run %s --api=vulkan -- --global=4 zeros:i32:4 --print \
; RUN:   buffer:u8:1,2 --image=2d:2,1:r:unsigned_int8 buffer:u8:10,20,30 --image=2d:3,1:r:unsigned_int8 \
; RUN:   sampler:unnormalized:clamp:nearest
; The thousands are the width of the image that was kept in memory.
; CHECK: k.0: 2002 3030 2000 3030
target triple = "spirv64-unknown-unknown"

%image = type target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0)
%sampled = type target("spirv.SampledImage", void, 1, 0, 0, 0, 0, 0, 0)
%sampler = type target("spirv.Sampler")

define spir_func %image @pick(i1 %second, %image %a, %image %b) {
  %chosen = select i1 %second, %image %b, %image %a
  ret %image %chosen
}

define spir_kernel void @k(ptr addrspace(1) %out, %image %a, %image %b, %sampler %given) {
  %both = alloca [2 x %image]
  store %image %a, ptr %both
  %second = getelementptr %image, ptr %both, i64 1
  store %image %b, ptr %second
  %id = call spir_func i64 @_Z13get_global_idj(i32 0)
  %parity = and i64 %id, 1
  %slot = getelementptr %image, ptr %both, i64 %parity
  %kept = load %image, ptr %slot
  %size = call spir_func <2 x i32> @__spirv_ImageQuerySizeLod_Rint2(%image %kept, i32 0)
  %width = extractelement <2 x i32> %size, i32 0

  %odd = trunc i64 %id to i1
  %image = call spir_func %image @pick(i1 %odd, %image %a, %image %b)
  %edge = call spir_func %sampler @__translate_sampler_initializer(i32 18)
  %early = icmp ult i64 %id, 2
  %sampler = select i1 %early, %sampler %edge, %sampler %given
  %sampled = call spir_func %sampled @__spirv_SampledImage(%image %image, %sampler %sampler)
  %texel = call spir_func <4 x i32> @__spirv_ImageSampleExplicitLod_Ruint4(%sampled %sampled, <2 x i32> <i32 2, i32 0>, i32 2, float 0.0)
  %red = extractelement <4 x i32> %texel, i32 0

  %thousands = mul i32 %width, 1000
  %sum = add i32 %thousands, %red
  %place = getelementptr i32, ptr addrspace(1) %out, i64 %id
  store i32 %sum, ptr addrspace(1) %place
  ret void
}

declare spir_func i64 @_Z13get_global_idj(i32)
declare spir_func %sampler @__translate_sampler_initializer(i32)
declare spir_func %sampled @__spirv_SampledImage(%image, %sampler)
declare spir_func <4 x i32> @__spirv_ImageSampleExplicitLod_Ruint4(%sampled, <2 x i32>, i32, float)
declare spir_func <2 x i32> @__spirv_ImageQuerySizeLod_Rint2(%image, i32)
