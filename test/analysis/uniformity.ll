; Every value that is not listed is the same across the work-group.
; RUN: %opt -passes='print<sprig-uniformity>' -disable-output %s 2>&1 \
; RUN:   | FileCheck %s --match-full-lines --implicit-check-not=varies --implicit-check-not=diverges
; RUN: %opt -passes='print<sprig-control>' -disable-output %s 2>&1 | FileCheck %s --check-prefix=CONTROL
target triple = "spirv64"

declare spir_func i32 @_Z22get_sub_group_local_idv()
declare spir_func i32 @_Z16get_sub_group_idv()
declare spir_func i32 @_Z12get_work_dimv()
declare spir_func i32 @_Z21work_group_reduce_addi(i32)
declare spir_func i32 @_Z20sub_group_reduce_addi(i32)
declare spir_func i32 @_Z28sub_group_scan_inclusive_addi(i32)

; CHECK:      @sources:
; CHECK-NEXT: %lane varies
; CHECK-NEXT: %group varies between sub-groups
; CHECK-NEXT: %partial varies between sub-groups
; CHECK-NEXT: %scan varies
; CHECK-NEXT: %ticket varies
; CHECK-NEXT: %address varies between sub-groups
; CHECK-NEXT: %own varies between sub-groups
define spir_kernel void @sources(ptr addrspace(1) %p, i32 %n) {
  %lane = call spir_func i32 @_Z22get_sub_group_local_idv()
  %group = call spir_func i32 @_Z16get_sub_group_idv()
  %dimensions = call spir_func i32 @_Z12get_work_dimv()
  %total = call spir_func i32 @_Z21work_group_reduce_addi(i32 %lane)
  %partial = call spir_func i32 @_Z20sub_group_reduce_addi(i32 %lane)
  %scan = call spir_func i32 @_Z28sub_group_scan_inclusive_addi(i32 %n)
  %ticket = atomicrmw add ptr addrspace(1) %p, i32 1 monotonic
  %shared = load i32, ptr addrspace(1) %p
  %address = getelementptr i32, ptr addrspace(1) %p, i32 %group
  %own = load i32, ptr addrspace(1) %address
  ret void
}

; A loop inside a divergent branch keeps its own counter uniform; the phi where they join does not.
; CHECK:      @join:
; CHECK-NEXT: %lane varies
; CHECK-NEXT: %low varies
; CHECK-NEXT: the branch of entry diverges
; CHECK-NEXT: %which varies
; CONTROL-LABEL: control of @join:
; CONTROL-NEXT:  loop depends on entry loop
; CONTROL-NEXT:  control of
define spir_kernel void @join(i32 %n) {
entry:
  %lane = call spir_func i32 @_Z22get_sub_group_local_idv()
  %low = icmp ult i32 %lane, 4
  br i1 %low, label %loop, label %exit
loop:
  %i = phi i32 [0, %entry], [%j, %loop]
  %j = add i32 %i, 1
  %more = icmp ult i32 %j, %n
  br i1 %more, label %loop, label %exit
exit:
  %which = phi i32 [0, %entry], [1, %loop]
  ret void
}

; The counter is uniform in the loop, but work-items leave it in different iterations.
; CHECK:      @carried:
; CHECK-NEXT: %lane varies
; CHECK-NEXT: %more varies
; CHECK-NEXT: the branch of loop diverges
; CHECK-NEXT: %after varies
; CHECK-NEXT: %passed varies
define spir_kernel void @carried(i32 %n) {
entry:
  %lane = call spir_func i32 @_Z22get_sub_group_local_idv()
  br label %loop
loop:
  %i = phi i32 [0, %entry], [%j, %loop]
  %j = add i32 %i, 1
  %more = icmp ult i32 %j, %lane
  br i1 %more, label %loop, label %exit
exit:
  %after = add i32 %j, 1
  %before = add i32 %n, 1
  %passed = call spir_func i32 @first(i32 %j, i32 %n)
  ret void
}

; CHECK:      @first:
; CHECK-NEXT: %a varies
; CHECK-NEXT: %b varies
define spir_func i32 @first(i32 %a, i32 %b) {
  ret i32 %a
}

; CHECK:      @put:
; CHECK-NEXT: %p varies
; CHECK-NEXT: %x varies
define spir_func void @put(ptr %p, i32 %x) {
  store i32 %x, ptr %p
  ret void
}

; Each call is judged by its own arguments. Private memory varies with what is stored there, and
; with who stores it.
; CHECK:      @calls:
; CHECK-NEXT: %guarded varies
; CHECK-NEXT: %lent varies
; CHECK-NEXT: %lane varies
; CHECK-NEXT: %different varies
; CHECK-NEXT: %low varies
; CHECK-NEXT: the branch of entry diverges
; CHECK-NEXT: %b varies
; CHECK-NEXT: %c varies
define spir_kernel void @calls(i32 %n) {
entry:
  %plain = alloca i32
  %guarded = alloca i32
  %lent = alloca i32
  %lane = call spir_func i32 @_Z22get_sub_group_local_idv()
  %same = call spir_func i32 @first(i32 %n, i32 %lane)
  %different = call spir_func i32 @first(i32 %lane, i32 %n)
  store i32 %n, ptr %plain
  call spir_func void @put(ptr %lent, i32 %lane)
  %low = icmp ult i32 %lane, 4
  br i1 %low, label %then, label %exit
then:
  store i32 %n, ptr %guarded
  br label %exit
exit:
  %a = load i32, ptr %plain
  %b = load i32, ptr %guarded
  %c = load i32, ptr %lent
  ret void
}

; Work-items enter a cycle at different blocks, and are out of step from then on.
; CHECK:      @irreducible:
; CHECK-NEXT: %lane varies
; CHECK-NEXT: %low varies
; CHECK-NEXT: the branch of entry diverges
; CHECK-NEXT: %y varies
; CHECK-NEXT: %z varies
; CHECK-NEXT: %more varies
; CHECK-NEXT: the branch of right diverges
; CHECK-NEXT: %x varies
define spir_kernel void @irreducible(i32 %n) {
entry:
  %lane = call spir_func i32 @_Z22get_sub_group_local_idv()
  %low = icmp ult i32 %lane, 4
  br i1 %low, label %left, label %right
left:
  %x = phi i32 [0, %entry], [%z, %right]
  br label %right
right:
  %y = phi i32 [0, %entry], [%x, %left]
  %z = add i32 %y, 1
  %more = icmp ult i32 %z, %n
  br i1 %more, label %left, label %exit
exit:
  ret void
}
