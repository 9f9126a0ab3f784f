; RUN: split-file %s %t
; DEFINE: %{refused} = not %sprig --target=vulkan -o %t/out.spv
; RUN: %{refused} %t/recursion.ll 2>&1 | FileCheck %s --check-prefix=RECURSION
; RUN: %{refused} %t/import.ll 2>&1 | FileCheck %s --check-prefix=IMPORT

; RECURSION: in function 'f': recursion is not possible on Vulkan
; IMPORT: in global 'g': it is not defined in this module, and Vulkan cannot link

;--- recursion.ll
target triple = "spirv64-unknown-unknown"
define void @f() {
  call void @f()
  ret void
}
define spir_kernel void @k() {
  call void @f()
  ret void
}
;--- import.ll
target triple = "spirv64-unknown-unknown"
@g = external addrspace(1) global i32
define spir_kernel void @k() {
  store i32 1, ptr addrspace(1) @g
  ret void
}
