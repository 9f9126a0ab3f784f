; A value that one exit of a loop needs is carried through the loop's merge block, and is not kept
; alive round the loop for the sake of the other exit. A barrier is never drawn into the loop.
; RUN: %opt -S -passes='sprig-structurize<verify-each>' %s | FileCheck %s
target triple = "spirv64-unknown-unknown"

; CHECK-NOT:    phi {{.*}}poison
; CHECK:      loop:
; CHECK-NEXT:   br i1 %a, label %[[MERGE:flow[0-9]*]], label %latch
; CHECK:      [[MERGE]]:
; CHECK:        %[[NEXT:.*]] = phi i32 [ poison, %loop ], [ %next, %latch ]
; CHECK:      late:
; CHECK-NEXT:   call spir_func void @_Z7barrierj
; CHECK-NEXT:   ret i32 %[[NEXT]]
define i32 @two_exits(i1 %a, i1 %b) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  br i1 %a, label %early, label %latch
latch:
  %next = add i32 %i, 1
  br i1 %b, label %late, label %loop
early:
  call spir_func void @_Z7barrierj(i32 1)
  ret i32 %i
late:
  call spir_func void @_Z7barrierj(i32 1)
  ret i32 %next
}

declare spir_func void @_Z7barrierj(i32)
