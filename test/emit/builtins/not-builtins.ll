; What only looks like a builtin is an import, and what can never link is refused.
; RUN: split-file %s %t
; RUN: %sprig %t/imports.ll -o - | spirv-dis | FileCheck %s
; RUN: not %sprig --target=vulkan %t/imports.ll -o %t/no.spv
; RUN: %sprig %t/sampler.ll -o - | spirv-dis | FileCheck %s --check-prefix=SAMPLED
; RUN: not %sprig %t/flat.ll -o %t/no.spv 2>&1 | FileCheck %s --check-prefix=FLAT
; RUN: not %sprig --target=vulkan %t/flat.ll -o %t/no.spv 2>&1 | FileCheck %s --check-prefix=FLAT
; RUN: not %sprig %t/memory.ll -o %t/no.spv 2>&1 | FileCheck %s --check-prefix=MEMORY
; RUN: not %sprig %t/newer.ll -o %t/no.spv 2>&1 | FileCheck %s --check-prefix=NEWER
; RUN: not %sprig %t/intrinsic.ll -o %t/no.spv 2>&1 | FileCheck %s --check-prefix=UNKNOWN
; RUN: %sprig --allow-unknown-intrinsics=llvm.other.,llvm.maker. %t/intrinsic.ll -o - | spirv-dis | FileCheck %s --check-prefix=ALLOWED

; CHECK-DAG: LinkageAttributes "_Z3max5MoneyS_" Import
; CHECK-DAG: LinkageAttributes "_Z3sini" Import
; CHECK-DAG: LinkageAttributes "_Z3cosff" Import
; CHECK-DAG: LinkageAttributes "_Z99tan" Import
; CHECK-DAG: LinkageAttributes "_Z3nanj" Import
; CHECK-DAG: LinkageAttributes "_Z13convert_float" Import
; CHECK-DAG: LinkageAttributes "_Z3expf" Import
; CHECK-DAG: LinkageAttributes "_Z5crossDv2_fS_" Import
; CHECK-DAG: LinkageAttributes "_Z5fractfPU3AS2f" Import
;--- imports.ll
target triple = "spirv64"
define spir_kernel void @k() {
  call spir_func i32 @_Z3max5MoneyS_(i32 1, i32 2)
  call spir_func i32 @_Z3sini(i32 1)
  call spir_func float @_Z3cosff(float 1.0, float 2.0)
  call spir_func float @_Z99tan(float 1.0)
  call spir_func i32 @_Z3nanj(i32 1)
  call spir_func float @_Z13convert_float(double 1.0)
  call spir_func i32 @_Z3expf(i32 1)
  call spir_func <2 x float> @_Z5crossDv2_fS_(<2 x float> poison, <2 x float> poison)
  call spir_func float @_Z5fractfPU3AS2f(float 1.0, ptr addrspace(2) null)
  ret void
}
declare spir_func i32 @_Z3max5MoneyS_(i32, i32)
declare spir_func i32 @_Z3sini(i32)
declare spir_func float @_Z3cosff(float, float)
declare spir_func float @_Z99tan(float)
declare spir_func i32 @_Z3nanj(i32)
declare spir_func float @_Z13convert_float(double)
declare spir_func i32 @_Z3expf(i32)
declare spir_func <2 x float> @_Z5crossDv2_fS_(<2 x float>, <2 x float>)
declare spir_func float @_Z5fractfPU3AS2f(float, ptr addrspace(2))

; NEWER: '__spirv_NotInventedYetKHR' is not in the SPIRV-Headers
;--- newer.ll
target triple = "spirv64"
define spir_kernel void @k() {
  call spir_func void @__spirv_NotInventedYetKHR()
  ret void
}
declare spir_func void @__spirv_NotInventedYetKHR()

; UNKNOWN: the intrinsic llvm.maker.clock is unknown; --allow-unknown-intrinsics=
; ALLOWED: LinkageAttributes "llvm.maker.clock" Import
;--- intrinsic.ll
target triple = "spirv64"
define spir_kernel void @k() {
  call i32 @llvm.maker.clock()
  ret void
}
declare i32 @llvm.maker.clock()

; A sampler is known by its type, whatever the name calls it.
; SAMPLED: OpImageSampleExplicitLod
;--- sampler.ll
target triple = "spirv64"
define spir_kernel void @k(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) %image, target("spirv.Sampler") %sampler) {
  call <4 x float> @_Z11read_imagef14ocl_image2d_ro9ocl_otherDv2_f(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) %image, target("spirv.Sampler") %sampler, <2 x float> zeroinitializer)
  ret void
}
declare <4 x float> @_Z11read_imagef14ocl_image2d_ro9ocl_otherDv2_f(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0), target("spirv.Sampler"), <2 x float>)

; FLAT: get_image_depth does not apply to this kind of image
;--- flat.ll
target triple = "spirv64"
define spir_kernel void @k(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) %image, ptr addrspace(1) %out) {
  %depth = call i32 @_Z15get_image_depth14ocl_image3d_ro(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) %image)
  store i32 %depth, ptr addrspace(1) %out
  ret void
}
declare i32 @_Z15get_image_depth14ocl_image3d_ro(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0))

; MEMORY: read_imagef needs a sampler
;--- memory.ll
target triple = "spirv64"
define spir_kernel void @k(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) %image) {
  %memory = alloca i32
  call <4 x float> @_Z11read_imagef14ocl_image2d_ro11ocl_samplerDv2_f(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) %image, ptr %memory, <2 x float> zeroinitializer)
  ret void
}
declare <4 x float> @_Z11read_imagef14ocl_image2d_ro11ocl_samplerDv2_f(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0), ptr, <2 x float>)
