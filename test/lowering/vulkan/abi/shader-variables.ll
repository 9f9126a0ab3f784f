; Sprig hands out descriptors and blocks itself, so a variable may not pose as one.
; RUN: split-file %s %t
; DEFINE: %{refused} = not %sprig -o %t/out.spv
; RUN: %{refused} --target=vulkan %t/11.ll 2>&1 | grep "global 'b': a variable cannot be in address space 11"
; RUN: %{refused} --target=vulkan %t/13.ll 2>&1 | grep "global 'b': a variable cannot be in address space 13"
; RUN: %{refused} %t/11.ll 2>&1 | grep 'address space 11'
; RUN: %{refused} %t/13.ll 2>&1 | grep 'address space 13'
; RUN: %{refused} --target=vulkan %t/bound.ll 2>&1 | grep 'cannot choose its DescriptorSet or Binding'

;--- 11.ll
target triple = "spirv64"
@b = external addrspace(11) global [16 x i32]
define spir_kernel void @k(i32 %i) {
  %p = getelementptr i32, ptr addrspace(11) @b, i32 %i
  store i32 1, ptr addrspace(11) %p
  ret void
}
;--- 13.ll
target triple = "spirv64"
@b = external addrspace(13) global i16
define spir_kernel void @k(ptr addrspace(1) %out) {
  %v = load i16, ptr addrspace(13) @b
  store i16 %v, ptr addrspace(1) %out
  ret void
}
;--- bound.ll
target triple = "spirv64"
@b = external addrspace(1) global i32, !spirv.Decorations !{!{i32 34, i32 0}, !{i32 33, i32 0}}
define spir_kernel void @k(ptr addrspace(1) %out) {
  %v = load i32, ptr addrspace(1) @b
  store i32 %v, ptr addrspace(1) %out
  ret void
}
