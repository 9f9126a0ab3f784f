; Arithmetic, order, memory and indexing with i1.
; RUN: %opt -passes=sprig-booleans -S %s -o %t.ll
; RUN: FileCheck %s --implicit-check-not='add i1' --implicit-check-not='load i1,' --implicit-check-not='switch i1' --implicit-check-not='icmp slt i1' < %t.ll
; RUN: %native %s > %t.before
; RUN: %native %t.ll | cmp %t.before -
; RUN: %check-case %s --sprig=--verify-each

; CHECK: xor i1

target triple = "spirv64"

define spir_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
entry:
  %slot = alloca i1
  %x.at = getelementptr i8, ptr addrspace(1) %in, i64 0
  %x = load i8, ptr addrspace(1) %x.at, align 1
  %y.at = getelementptr i8, ptr addrspace(1) %in, i64 1
  %y = load i8, ptr addrspace(1) %y.at, align 1
  %a = trunc i8 %x to i1
  %b = trunc i8 %y to i1
  %sum = add i1 %a, %b
  store i1 %sum, ptr %slot
  %back = load i1, ptr %slot
  %r0 = zext i1 %back to i8
  %out0 = getelementptr i8, ptr addrspace(1) %out, i64 0
  store i8 %r0, ptr addrspace(1) %out0, align 1
  %less = icmp slt i1 %a, %b
  %r1 = sext i1 %less to i8
  %out1 = getelementptr i8, ptr addrspace(1) %out, i64 1
  store i8 %r1, ptr addrspace(1) %out1, align 1
  %before = getelementptr i8, ptr addrspace(1) %y.at, i1 %a
  %r2 = load i8, ptr addrspace(1) %before
  %out2 = getelementptr i8, ptr addrspace(1) %out, i64 2
  store i8 %r2, ptr addrspace(1) %out2, align 1
  %real = sitofp i1 %a to float
  %again = fptosi float %real to i1
  %r3 = zext i1 %again to i8
  %out3 = getelementptr i8, ptr addrspace(1) %out, i64 3
  store i8 %r3, ptr addrspace(1) %out3, align 1
  switch i1 %a, label %other [ i1 true, label %done ]
other:
  br label %done
done:
  %which = phi i8 [ 1, %entry ], [ 2, %other ]
  %out4 = getelementptr i8, ptr addrspace(1) %out, i64 4
  store i8 %which, ptr addrspace(1) %out4, align 1
  ret void
}
