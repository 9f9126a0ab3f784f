; A counter that starts beyond its limit passes 32 bits, if something else ends the loop.
; RUN: %check-case %s
target triple = "spirv64-unknown-unknown"

define spir_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
entry:
  %byte = load i8, ptr addrspace(1) %in
  %eleven = zext i8 %byte to i32
  %first = sub i32 8, %eleven
  %last = sub i32 %eleven, 10
  %start = zext i32 %first to i64
  %limit = zext i32 %last to i64
  br label %loop
loop:
  %i = phi i64 [ %start, %entry ], [ %next, %latch ]
  %rounds = phi i32 [ 0, %entry ], [ %more, %latch ]
  %more = add i32 %rounds, 1
  %is_tired = icmp eq i32 %more, %eleven
  br i1 %is_tired, label %done, label %latch
latch:
  %next = add nuw nsw i64 %i, 1
  %is_last = icmp eq i64 %next, %limit
  br i1 %is_last, label %done, label %loop
done:
  store i32 %more, ptr addrspace(1) %out
  ret void
}
