; Splitting a long vector leaves a web of phis for each part. Only that of the lane in use remains.
; RUN: %sprig --target=vulkan %s -S -o - | FileCheck %s --implicit-check-not='OpPhi %v4uint' \
; RUN:   --implicit-check-not=OpIMul
; RUN: %check-case %s
target triple = "spirv64"

; CHECK: OpPhi %v4uint
define spir_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
entry:
  %step = load <12 x i32>, ptr addrspace(1) %in, align 4
  br label %loop
loop:
  %i = phi i32 [0, %entry], [%j, %loop]
  %sum = phi <12 x i32> [zeroinitializer, %entry], [%next, %loop]
  %square = mul i32 %i, %i
  %changed = insertelement <12 x i32> %sum, i32 %square, i32 4
  %next = add <12 x i32> %changed, %step
  %j = add i32 %i, 1
  %more = icmp ult i32 %j, 5
  br i1 %more, label %loop, label %exit
exit:
  %lane = extractelement <12 x i32> %next, i32 5
  store i32 %lane, ptr addrspace(1) %out
  ret void
}
