; Structured code gains no test and no selector: only the merge and continue blocks that it lacks.
; RUN: %opt -S -passes='sprig-structurize' %s -o %t.ll
; RUN: not grep -E 'icmp|alloca' %t.ll
; RUN: %opt -disable-output -passes='sprig-structurize,print<sprig-regions>' %s 2>&1 | FileCheck %s --match-full-lines
target triple = "spirv64-unknown-unknown"

; CHECK:      regions of @shared_merge:
; CHECK-NEXT:   selection %entry, merge %end
; CHECK-NEXT:   selection %outer, merge %flow
define i32 @shared_merge(i1 %a, i1 %b) {
entry:
  br i1 %a, label %outer, label %end
outer:
  br i1 %b, label %inner, label %end
inner:
  br label %end
dead:
  br label %end
end:
  %v = phi i32 [ 1, %entry ], [ 2, %outer ], [ 3, %inner ], [ 4, %dead ]
  ret i32 %v
}

; CHECK-NEXT: regions of @early_returns:
; CHECK-NEXT:   selection %entry, merge %second
; CHECK-NEXT:   selection %second, merge %last
define i32 @early_returns(i1 %a, i1 %b) {
entry:
  br i1 %a, label %second, label %one
one:
  ret i32 1
second:
  br i1 %b, label %two, label %last
two:
  ret i32 2
last:
  ret i32 3
}

; CHECK-NEXT: regions of @one_block_loop:
; CHECK-NEXT:   loop %loop, merge %end, continue %loop
define void @one_block_loop(i1 %a) {
entry:
  br label %loop
loop:
  br i1 %a, label %loop, label %end
end:
  ret void
}

; CHECK-NEXT: regions of @endless:
; CHECK-NEXT:   loop %loop, merge %flow, continue %loop
define void @endless() {
entry:
  br label %loop
loop:
  br label %loop
}

; CHECK-NEXT: regions of @break_and_return:
; CHECK-NEXT:   loop %loop, merge %end, continue %latch
; CHECK-NEXT:   selection %body, merge %more
; CHECK-NEXT:   selection %more, merge %rest
define void @break_and_return(i1 %a, i1 %b, i1 %c) {
entry:
  br label %loop
loop:
  br i1 %a, label %body, label %end
body:
  br i1 %b, label %returns, label %more
returns:
  ret void
more:
  br i1 %c, label %breaks, label %rest
breaks:
  br label %end
rest:
  br label %latch
latch:
  br label %loop
end:
  ret void
}

; Everybody leaves this loop together, so its result needs no phi.
; CHECK-NEXT: regions of @counted:
; CHECK-NEXT:   loop %loop, merge %end, continue %loop
define i32 @counted(i32 %x) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 7, %entry ], [ %half, %loop ]
  %half = lshr i32 %i, 1
  %product = mul i32 %i, %x
  %more = trunc i32 %half to i1
  br i1 %more, label %loop, label %end
end:
  ret i32 %product
}

; CHECK-NEXT: regions of @cases:
; CHECK-NEXT:   selection %entry, merge %end
; CHECK-NOT:  {{.+}}
define i32 @cases(i32 %x) {
entry:
  switch i32 %x, label %end [ i32 1, label %one
                              i32 2, label %two
                              i32 3, label %two
                              i32 4, label %never ]
one:
  br label %end
two:
  br label %end
never:
  unreachable
end:
  %v = phi i32 [ 0, %entry ], [ 1, %one ], [ 2, %two ]
  ret i32 %v
}
