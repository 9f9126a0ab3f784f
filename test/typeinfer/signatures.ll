; Parameters and results: from call sites, attributes and kernel metadata, but at a link boundary
; from the declaration alone.
; RUN: %opt -passes='print<sprig-types>' -disable-output %s 2>&1 | FileCheck %s --match-full-lines
target triple = "spirv64"
%struct.point = type { float, float }
%holder = type { ptr addrspace(1) }

; CHECK: %holder member 0: i8, from the link boundary at @exported

; CHECK-LABEL: @identity:
; CHECK-NEXT: %p: i16, from the alloca %short in @k
; CHECK-NEXT: result: i16, from the alloca %short in @k
define internal spir_func ptr @identity(ptr %p) {
  ret ptr %p
}

; CHECK-LABEL: @by_memory:
; CHECK-NEXT: %result: [2 x i64], from the attribute of %result
; CHECK-NEXT: %copy: %struct.point, from the attribute of %copy
define spir_func void @by_memory(ptr sret([2 x i64]) %result, ptr byval(%struct.point) %copy) {
  ret void
}

; CHECK-LABEL: @exported:
; CHECK-NEXT: %p: i8, from the link boundary at %p
; CHECK-NEXT: result: i8, from the link boundary at @exported
; CHECK-NEXT: %slot: ptr addrspace(1) to float, from the alloca %slot
; CHECK-NEXT: %again: float, from an access through %again
define spir_func ptr addrspace(1) @exported(ptr addrspace(1) %p, %holder %unused) {
  %slot = alloca ptr addrspace(1)
  store ptr addrspace(1) %p, ptr %slot
  %again = load ptr addrspace(1), ptr %slot
  store float 1.0, ptr addrspace(1) %again
  ret ptr addrspace(1) %again
}

; CHECK-LABEL: @k:
; CHECK-NEXT: %vectors: <4 x i32>, from the kernel metadata of %vectors
; CHECK-NEXT: %points: %struct.point, from the kernel metadata of %points
; CHECK-NEXT: %anything: i64, from an access through %anything
; CHECK-NEXT: %image: itself a target("spirv.Image", void, 1, 0, 1, 0, 0, 0, 1), from the kernel metadata of %image
; CHECK-NEXT: %short: i16, from the alloca %short
; CHECK-NEXT: %same: i16, from the alloca %short
define spir_kernel void @k(ptr addrspace(1) %vectors, ptr addrspace(1) %points, ptr addrspace(1) %anything,
                           ptr addrspace(1) %image) !kernel_arg_base_type !0 !kernel_arg_access_qual !1 {
  %short = alloca i16
  %same = call spir_func ptr @identity(ptr %short)
  store i64 0, ptr addrspace(1) %anything
  ret void
}
!0 = !{!"uint __attribute__((ext_vector_type(4)))*", !"struct point*", !"void*", !"image2d_array_t"}
!1 = !{!"none", !"none", !"none", !"write_only"}
