; A loop's test goes back to its top when it is known to hold there at the start.
; RUN: %opt -S -passes='sprig-while-loops<verify-each>' %s | FileCheck %s
target triple = "spirv64-unknown-unknown"

; The guard's order replaces `!=`, and the result needs no phi of its own.
; CHECK-LABEL: @counted(
; CHECK-NEXT: entry:
; CHECK-NEXT:   br label %[[TOP:.*]]
; CHECK:      [[TOP]]:
; CHECK:        %[[GOES_ON:.*]] = icmp slt i32 %i, %n
; CHECK-NEXT:   br i1 %[[GOES_ON]], label %body, label %exit
; CHECK:        br label %[[TOP]], !llvm.loop
; CHECK:        %result = phi i32 [ %sum, %[[TOP]] ]{{$}}
define i32 @counted(i32 %n) {
entry:
  %runs = icmp sgt i32 %n, 0
  br i1 %runs, label %body, label %exit
body:
  %i = phi i32 [ 0, %entry ], [ %next, %body ]
  %sum = phi i32 [ 7, %entry ], [ %more, %body ]
  %more = add i32 %sum, %i
  %next = add i32 %i, 1
  %done = icmp eq i32 %next, %n
  br i1 %done, label %exit, label %body, !llvm.loop !0
exit:
  %result = phi i32 [ 7, %entry ], [ %more, %body ]
  ret i32 %result
}

; The other half of a guard stays, and a result that differs for no trips gets a phi.
; CHECK-LABEL: @half_a_guard(
; CHECK:        br i1 %never, label %exit, label %before
; CHECK:        %[[LAST:.*]] = phi i32 [ -1, %before ], [ %square, %body ]
; CHECK:        icmp ult i32 %i, %n
; CHECK:        %result = phi i32 [ %[[LAST]], %{{.*}} ], [ -1, %entry ]
define i32 @half_a_guard(i1 %never, i32 %first, i32 %n) {
entry:
  %is_empty = icmp ule i32 %n, %first
  %skips = select i1 %never, i1 true, i1 %is_empty
  br i1 %skips, label %exit, label %before
before:
  %step = shl i32 %n, 1
  br label %body
body:
  %i = phi i32 [ %first, %before ], [ %next, %body ]
  %square = mul i32 %i, %i
  %next = add i32 %i, %step
  %goes_on = icmp ugt i32 %n, %next
  br i1 %goes_on, label %body, label %exit
exit:
  %result = phi i32 [ -1, %entry ], [ %square, %body ]
  ret i32 %result
}

; CHECK-LABEL: @another_test(
; CHECK:        br i1 %runs, label %body, label %exit
; CHECK:        br i1 %done, label %exit, label %body
define void @another_test(i32 %n) {
entry:
  %runs = icmp sgt i32 %n, 1
  br i1 %runs, label %body, label %exit
body:
  %i = phi i32 [ 0, %entry ], [ %next, %body ]
  %next = add i32 %i, 1
  %done = icmp eq i32 %next, %n
  br i1 %done, label %exit, label %body
exit:
  ret void
}

; A counter that takes longer steps may pass its limit, and meet it after wrapping round.
; CHECK-LABEL: @long_steps(
; CHECK:        br i1 %runs, label %body, label %exit
define void @long_steps(i8 %n) {
entry:
  %runs = icmp sgt i8 %n, 0
  br i1 %runs, label %body, label %exit
body:
  %i = phi i8 [ 0, %entry ], [ %next, %body ]
  %next = add i8 %i, 3
  %done = icmp eq i8 %next, %n
  br i1 %done, label %exit, label %body
exit:
  ret void
}

; The guard stays, since the division needs it.
; CHECK-LABEL: @guarded_division(
; CHECK:        br i1 %runs, label %before, label %exit
; CHECK:        icmp ult i32 %i, %n
define void @guarded_division(i32 %n) {
entry:
  %runs = icmp ne i32 %n, 0
  br i1 %runs, label %before, label %exit
before:
  %step = udiv i32 100, %n
  br label %body
body:
  %i = phi i32 [ 0, %before ], [ %next, %body ]
  %next = add i32 %i, %step
  %goes_on = icmp ult i32 %next, %n
  br i1 %goes_on, label %body, label %exit
exit:
  ret void
}

; What is used afterwards, the counter too, has its value from the last iteration.
; CHECK-LABEL: @constant_trips(
; CHECK-DAG:    %[[LAST:.*]] = phi i32 [ poison, %entry ], [ %i, %body ]
; CHECK-DAG:    %[[SQUARE:.*]] = phi i32 [ poison, %entry ], [ %square, %body ]
; CHECK:        icmp ne i32 %i, 8
; CHECK:        %result = sub i32 %[[SQUARE]], %[[LAST]]
define i32 @constant_trips() {
entry:
  br label %body
body:
  %i = phi i32 [ 0, %entry ], [ %next, %body ]
  %square = mul i32 %i, %i
  %next = add i32 %i, 2
  %done = icmp eq i32 %i, 6
  br i1 %done, label %exit, label %body
exit:
  %result = sub i32 %square, %i
  ret i32 %result
}

; CHECK-LABEL: @false_at_first(
; CHECK:        br i1 %goes_on, label %body, label %exit
define void @false_at_first() {
entry:
  br label %body
body:
  %i = phi i32 [ -1, %entry ], [ %next, %body ]
  %next = add i32 %i, 1
  %goes_on = icmp ult i32 %next, 4
  br i1 %goes_on, label %body, label %exit
exit:
  ret void
}

; CHECK-LABEL: @used_after_either_exit(
; CHECK:        br i1 %done, label %exit, label %body
define i32 @used_after_either_exit(i32 %n) {
entry:
  br label %body
body:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  %is_found = icmp eq i32 %i, %n
  br i1 %is_found, label %exit, label %latch
latch:
  %next = add i32 %i, 1
  %done = icmp eq i32 %next, 8
  br i1 %done, label %exit, label %body
exit:
  ret i32 %i
}

; The other way from this latch stays inside the loop.
; CHECK-LABEL: @shared_latch(
; CHECK:        br i1 %is_whole, label %outer, label %inner
define i32 @shared_latch(i32 %n) {
entry:
  br label %outer
outer:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  %start = add i32 %i, %n
  br label %inner
inner:
  %j = phi i32 [ %start, %outer ], [ %next, %latch ]
  %is_last = icmp sgt i32 %j, %start
  br i1 %is_last, label %exit, label %latch
latch:
  %next = add i32 %j, 1
  %is_whole = icmp slt i32 %next, 4
  br i1 %is_whole, label %outer, label %inner
exit:
  ret i32 %j
}

!0 = distinct !{!0}
