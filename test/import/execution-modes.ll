; Sizes that are stated as execution modes count like OpenCL C's attributes.
; RUN: %check-run %s --api=vulkan -- --global=8,4 zeros:i32:1 --print
; CHECK: k.0: 4
; RUN: %sprig --target=vulkan --sub-group-sizes=16,16 %s --reflect=%t.json -o - | %spirv-dis \
; RUN:   | grep 'OpString "reqd_work_group_size(8,4,1) intel_reqd_sub_group_size(16)"'
; RUN: grep '"required_work_group_size": \[8, 4, 1\], "required_sub_group_size": 16' %t.json
; RUN: not %sprig --work-group-size=2 %s -o %t.spv 2>&1 | grep "is not the kernel's reqd_work_group_size"

; No launch has a size of 0, and the mode would be invalid.
; RUN: sed 's/i32 8, i32 4/i32 0, i32 4/' %s > %t.ll
; RUN: not %sprig %t.ll -o %t.spv 2>&1 | grep 'reqd_work_group_size must be positive'
; RUN: not %sprig --target=vulkan %t.ll -o %t.spv 2>&1 | grep 'reqd_work_group_size must be positive'

; A mode that a shader would not keep is refused.
; RUN: sed 's/i32 31}/i32 4463, i32 32}/' %s | not %sprig --target=vulkan - -o %t.spv 2>&1 \
; RUN:   | grep 'the execution mode RoundingModeRTZ is not supported on Vulkan'
; RUN: sed 's/i32 31}/i32 4459, i32 64}/' %s > %t.ll
; RUN: not %sprig --target=vulkan %t.ll -o %t.spv 2>&1 | grep 'needs --denorm-preserve'
; RUN: %sprig --target=vulkan --denorm-preserve=64 %t.ll -o %t.spv
target triple = "spirv64"

declare spir_func i64 @_Z14get_local_sizej(i32)

define spir_kernel void @k(ptr addrspace(1) %out) {
  %size = call spir_func i64 @_Z14get_local_sizej(i32 1)
  %word = trunc i64 %size to i32
  store i32 %word, ptr addrspace(1) %out
  ret void
}

!spirv.ExecutionMode = !{!0, !1, !2}
!0 = !{ptr @k, i32 17, i32 8, i32 4, i32 1}
!1 = !{ptr @k, i32 35, i32 16}
!2 = !{ptr @k, i32 31}
