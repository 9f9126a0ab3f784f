; IR spells the type out, and its stride counts components. A row-major load and a column-major
; store transpose.
; REQUIRES: recent-spirv-tools
; RUN: %sprig %s --target=vulkan --verify-each -o %t.spv
; RUN: %if recent-lavapipe && vulkan %{ %sprig-run %t.spv --global=8 --local=8 iota:f32:64 \
; RUN:   zeros:f32:64 --print | FileCheck %s %}
; CHECK: k.1: 0 8 16 24 32 40 48 56 1 9 17
target triple = "spirv64"

declare spir_func target("spirv.CooperativeMatrixKHR", float, 3, 8, 8, 2) @__spirv_CooperativeMatrixLoadKHR(ptr addrspace(1), i32, i64, i32)
declare spir_func void @__spirv_CooperativeMatrixStoreKHR(ptr addrspace(1), target("spirv.CooperativeMatrixKHR", float, 3, 8, 8, 2), i32, i32)

define spir_kernel void @k(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %m = call spir_func target("spirv.CooperativeMatrixKHR", float, 3, 8, 8, 2) @__spirv_CooperativeMatrixLoadKHR(ptr addrspace(1) %in, i32 0, i64 8, i32 0)
  call spir_func void @__spirv_CooperativeMatrixStoreKHR(ptr addrspace(1) %out, target("spirv.CooperativeMatrixKHR", float, 3, 8, 8, 2) %m, i32 1, i32 8)
  ret void
}
