; The analyses of control flow, on a loop nest with a side exit and on a cycle with two entries.
; RUN: %opt -disable-output -passes='print<sprig-dominators>' %s 2>&1 | FileCheck %s --match-full-lines --check-prefix=TREE
; RUN: %opt -disable-output -passes='print<sprig-frontiers>' %s 2>&1 | FileCheck %s --match-full-lines --check-prefix=MERGE
; RUN: %opt -disable-output -passes='print<sprig-loops>' %s 2>&1 | FileCheck %s --match-full-lines --check-prefix=LOOPS
; RUN: %opt -disable-output -passes='print<sprig-liveness>' %s 2>&1 | FileCheck %s --match-full-lines --check-prefix=LIVE
; RUN: %opt -disable-output -passes='print<sprig-convergence>' %s 2>&1 | FileCheck %s --match-full-lines --check-prefix=MEET
target triple = "spirv64-unknown-unknown"

; TREE:      dominators of @nest:
; TREE-NEXT:   outer under entry
; TREE-NEXT:   inner under outer
; TREE-NEXT:   body under inner
; TREE-NEXT:   latch under body
; TREE-NEXT:   exit under inner

; MERGE:      frontiers of @nest:
; MERGE-NEXT:   entry merges at
; MERGE-NEXT:   outer merges at outer
; MERGE-NEXT:   inner merges at {{inner outer|outer inner}}

; LOOPS:      loops of @nest:
; LOOPS-NEXT:   outer heads a loop
; LOOPS-NEXT:   inner heads a loop in outer
; LOOPS-NEXT:   body in inner
; LOOPS-NEXT:   latch in outer
; LOOPS-NEXT: loops of @tangle:
; LOOPS-NEXT:   irreducible

; LIVE:      liveness of @nest:
; LIVE-NEXT:   %c is live into outer inner body latch
; LIVE-NEXT:   %i is live into inner body latch
; LIVE-NEXT:   %twice is live into inner body
; LIVE-NEXT: liveness of @tangle:
define i32 @nest(i1 %c) {
entry:
  br label %outer
outer:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  %twice = add i32 %i, %i
  br label %inner
inner:
  %early = add i32 %twice, 1
  br i1 %c, label %body, label %exit
body:
  br i1 %c, label %inner, label %latch
latch:
  %next = add i32 %i, 1
  br i1 %c, label %outer, label %exit
exit:
  %result = phi i32 [ %early, %inner ], [ %next, %latch ]
  ret i32 %result
}

; TREE:      dominators of @tangle:
; TREE-NEXT:   right under entry
; TREE-NEXT:   left under entry
; TREE-NEXT:   exit under right
define void @tangle(i1 %c) {
entry:
  br i1 %c, label %left, label %right
left:
  call void @waits()
  br label %right
right:
  br i1 %c, label %left, label %exit
exit:
  ret void
}

; MEET:      convergence of the module:
; MEET-NEXT:   @tangle is convergent
; MEET-NEXT:   @waits is convergent
; MEET-NOT:  {{.+}}
define void @waits() {
  call spir_func void @_Z7barrierj(i32 1)
  ret void
}

define i64 @only_marked() convergent {
  %id = call spir_func i64 @_Z12get_group_idj(i32 0) convergent
  ret i64 %id
}

declare spir_func void @_Z7barrierj(i32)
declare spir_func i64 @_Z12get_group_idj(i32) convergent
