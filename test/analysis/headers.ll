; A loop with a barrier and two ways round keeps its own header if all work-items go the same way.
; Otherwise the structurizer gives it a new one, which chooses a block by number.
; RUN: %opt -passes='sprig-structurize<target=vulkan>' -S %s | FileCheck %s
target triple = "spirv64"

declare spir_func void @_Z7barrierj(i32)
declare spir_func i32 @_Z12get_local_idj(i32)
declare spir_func i32 @_Z12get_group_idj(i32)

; CHECK-LABEL: @uniform(
; CHECK:       entry:
; CHECK-NEXT:  call
; CHECK-NEXT:  br label %head
define spir_kernel void @uniform(i32 %n) {
entry:
  %id = call spir_func i32 @_Z12get_group_idj(i32 0)
  br label %head
head:
  %i = phi i32 [0, %entry], [%next, %head], [%next, %meet]
  %next = add i32 %i, 1
  %skip = icmp ult i32 %i, %id
  br i1 %skip, label %head, label %meet
meet:
  call spir_func void @_Z7barrierj(i32 1)
  %more = icmp ult i32 %i, %n
  br i1 %more, label %head, label %exit
exit:
  ret void
}

; CHECK-LABEL: @divergent(
; CHECK:       entry:
; CHECK-NEXT:  call
; CHECK-NOT:   br label %head
; CHECK:       phi i32
define spir_kernel void @divergent(i32 %n) {
entry:
  %id = call spir_func i32 @_Z12get_local_idj(i32 0)
  br label %head
head:
  %i = phi i32 [0, %entry], [%next, %head], [0, %meet]
  %next = add i32 %i, 1
  %skip = icmp ult i32 %i, %id
  br i1 %skip, label %head, label %meet
meet:
  call spir_func void @_Z7barrierj(i32 1)
  %more = icmp ult i32 0, %n
  br i1 %more, label %head, label %exit
exit:
  ret void
}
