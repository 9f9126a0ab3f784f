; Real uses, by lane and through phis; what is live where; and the most that is live at once.
; RUN: %opt -passes='print<sprig-lanes>' -disable-output %s 2>&1 | FileCheck %s --check-prefix=USED
; RUN: %opt -passes='print<sprig-live-lanes>' -disable-output %s 2>&1 \
; RUN:   | FileCheck %s --check-prefix=LIVE
target triple = "spirv64"

; USED-LABEL: lanes of @loop:
; USED-NEXT:  only %v[0,2] is used
; USED-NEXT:  only %sum[2] is used
; USED-NEXT:  %idle is dead
; USED-NEXT:  only %next[2] is used
; USED-NEXT:  %idler is dead
; USED-NEXT:  only %swapped[1] is used
; USED-NEXT:  lanes of

; LIVE-LABEL: live-lanes of @loop:
; LIVE:       into entry:{{$}}
; LIVE-NEXT:    last use of %in: %v = load
; LIVE-NEXT:    last use of %v[0]: %first = extractelement
; LIVE-NEXT:  into loop:
; LIVE-DAG:   %v[2]
; LIVE:       into exit:
; LIVE-SAME:  %next[2]
; LIVE-NEXT:    last use of %next[2]: %swapped = shufflevector
; LIVE:       at most 7 live, before: br i1 %more
define spir_func void @loop(ptr addrspace(1) %out, ptr addrspace(1) %in, i32 %n) {
entry:
  %v = load <4 x i32>, ptr addrspace(1) %in
  %first = extractelement <4 x i32> %v, i32 0
  br label %loop
loop:
  %i = phi i32 [%first, %entry], [%j, %loop]
  %sum = phi <4 x i32> [zeroinitializer, %entry], [%next, %loop]
  %idle = phi i32 [0, %entry], [%idler, %loop]
  %next = add <4 x i32> %sum, %v
  %idler = add i32 %idle, %i
  %j = add i32 %i, 1
  %more = icmp ult i32 %j, %n
  br i1 %more, label %loop, label %exit
exit:
  %swapped = shufflevector <4 x i32> %next, <4 x i32> %v, <2 x i32> <i32 7, i32 2>
  %result = extractelement <2 x i32> %swapped, i32 1
  store i32 %result, ptr addrspace(1) %out
  ret void
}

; A member that is overwritten is dead. A divisor is used whole, since any lane could be zero.
; USED-SAME:  @members:
; USED-NEXT:  %lost is dead
; USED-NEXT:  %one is dead
; USED-NEXT:  only %two[1] is used
; USED-NEXT:  only %quotient[0] is used
; USED-NOT:   %divisor
define spir_func i32 @members(i64 %x, <2 x i32> %v) {
  %lost = mul i64 %x, 3
  %one = insertvalue {i32, i64} poison, i64 %lost, 1
  %two = insertvalue {i32, i64} %one, i64 %x, 1
  %kept = extractvalue {i32, i64} %two, 1
  %low = trunc i64 %kept to i32
  %divisor = insertelement <2 x i32> %v, i32 %low, i32 1
  %quotient = udiv <2 x i32> %v, %divisor
  %result = extractelement <2 x i32> %quotient, i32 0
  ret i32 %result
}
