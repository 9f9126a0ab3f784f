; Calls of instructions that only kernels may use, or that Vulkan restricts.
; RUN: %check-run %s -- --global=1 zeros:i32:6 --print f32:-2.5 i32:300
; CHECK: k.0: 1 0 -3 255 1 300
; RUN: sed 's/SignBitSetf(float %%x)/SignBitSeti(i32 %%n)/; s/SignBitSetf(float)/SignBitSeti(i32)/' %s > %t.ll
; RUN: not %sprig --target=vulkan %t.ll -o %t.spv 2>&1 | FileCheck %s --check-prefix=TYPES
; TYPES: '__spirv_SignBitSet' does not have these types
target triple = "spirv64-unknown-unknown"

define spir_kernel void @k(ptr addrspace(1) %out, float %x, i32 %n) {
  %negative = call spir_func i1 @_Z18__spirv_SignBitSetf(float %x)
  %unordered = call spir_func i1 @_Z17__spirv_Unorderedff(float %x, float 1.0)
  %floor = call spir_func i32 @_Z28__spirv_ConvertFToS_Rint_rtnf(float %x)
  %byte = call spir_func i8 @_Z29__spirv_SatConvertSToU_Ruchari(i32 %n)
  %a = zext i1 %negative to i32
  %b = zext i1 %unordered to i32
  %d = zext i8 %byte to i32
  %v0 = insertelement <4 x i32> poison, i32 %a, i32 0
  %v1 = insertelement <4 x i32> %v0, i32 %b, i32 1
  %v2 = insertelement <4 x i32> %v1, i32 %floor, i32 2
  %v3 = insertelement <4 x i32> %v2, i32 %d, i32 3
  store <4 x i32> %v3, ptr addrspace(1) %out
  %counter = getelementptr i32, ptr addrspace(1) %out, i32 4
  %zero = call spir_func i32 @__spirv_AtomicIIncrement(ptr addrspace(1) %counter, i32 1, i32 0)
  %cell = getelementptr i32, ptr addrspace(1) %out, i32 5
  call spir_func i32 @__spirv_AtomicCompareExchange(ptr addrspace(1) %cell, i32 1, i32 0, i32 0, i32 %n, i32 %zero)
  ret void
}

declare spir_func i1 @_Z18__spirv_SignBitSetf(float)
declare spir_func i1 @_Z17__spirv_Unorderedff(float, float)
declare spir_func i32 @_Z28__spirv_ConvertFToS_Rint_rtnf(float)
declare spir_func i8 @_Z29__spirv_SatConvertSToU_Ruchari(i32)
declare spir_func i32 @__spirv_AtomicIIncrement(ptr addrspace(1), i32, i32)
declare spir_func i32 @__spirv_AtomicCompareExchange(ptr addrspace(1), i32, i32, i32, i32, i32)
