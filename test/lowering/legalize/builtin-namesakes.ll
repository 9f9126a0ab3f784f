; A function with a builtin's name and other types is an import, though its carriers are the builtin's.
; RUN: %sprig %s -o %t.spv && %spirv-dis %t.spv | FileCheck %s
; RUN: not %sprig --target=vulkan %s -o %t.spv 2>&1 | FileCheck %s --check-prefix=VULKAN
; CHECK-DAG: LinkageAttributes "_Z7barrierj" Import
; CHECK-DAG: LinkageAttributes "_Z3maxii" Import
; VULKAN: is not defined in this module
target triple = "spirv64"

declare spir_func void @_Z7barrierj(i24)
declare spir_func i24 @_Z3maxii(i24, i24)

define spir_kernel void @k(ptr addrspace(1) %out, i32 %x) {
  %odd = trunc i32 %x to i24
  %most = call spir_func i24 @_Z3maxii(i24 %odd, i24 -1)
  call spir_func void @_Z7barrierj(i24 %most)
  ret void
}
