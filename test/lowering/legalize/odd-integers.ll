; Odd widths wrap, extend their sign and touch only their own bytes.
; RUN: %opt -passes=sprig-odd-integers -S %s -o %t.ll
; RUN: FileCheck %s --implicit-check-not='i24 %' --implicit-check-not='i33' --implicit-check-not='switch i3 %' < %t.ll
; RUN: %native %s > %t.before
; RUN: %native %t.ll | cmp %t.before -
; RUN: %check-case %s --sprig=--verify-each

; CHECK: load i16
; CHECK: load i8
; CHECK: and i32 {{.*}}, 16777215

target triple = "spirv64"

define spir_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
entry:
  %a.at = getelementptr i8, ptr addrspace(1) %in, i64 3
  %a = load i24, ptr addrspace(1) %a.at, align 1
  %b.at = getelementptr i8, ptr addrspace(1) %in, i64 9
  %b = load i24, ptr addrspace(1) %b.at, align 1
  %c.at = getelementptr i8, ptr addrspace(1) %in, i64 20
  %c = load i64, ptr addrspace(1) %c.at, align 1
  %d = trunc i64 %c to i33
  %r0 = mul nsw i24 %a, 1
  %out0 = getelementptr i8, ptr addrspace(1) %out, i64 0
  store i24 %r0, ptr addrspace(1) %out0, align 1
  %r1 = add i24 %a, %b
  %out1 = getelementptr i8, ptr addrspace(1) %out, i64 3
  store i24 %r1, ptr addrspace(1) %out1, align 1
  %r2 = sdiv i24 %a, 7
  %out2 = getelementptr i8, ptr addrspace(1) %out, i64 6
  store i24 %r2, ptr addrspace(1) %out2, align 1
  %r3 = srem i24 %a, -5
  %out3 = getelementptr i8, ptr addrspace(1) %out, i64 9
  store i24 %r3, ptr addrspace(1) %out3, align 1
  %r4 = ashr i24 %a, 5
  %out4 = getelementptr i8, ptr addrspace(1) %out, i64 12
  store i24 %r4, ptr addrspace(1) %out4, align 1
  %r5 = sitofp i24 %a to float
  %out5 = getelementptr i8, ptr addrspace(1) %out, i64 15
  store float %r5, ptr addrspace(1) %out5, align 1
  %less = icmp slt i24 %a, %b
  %r6 = zext i1 %less to i8
  %out6 = getelementptr i8, ptr addrspace(1) %out, i64 19
  store i8 %r6, ptr addrspace(1) %out6, align 1
  %square = mul i33 %d, %d
  %r7 = sext i33 %square to i64
  %out7 = getelementptr i8, ptr addrspace(1) %out, i64 20
  store i64 %r7, ptr addrspace(1) %out7, align 1
  %small = trunc i24 %a to i3
  %back = getelementptr i8, ptr addrspace(1) %c.at, i3 %small
  %r8 = load i8, ptr addrspace(1) %back
  %out8 = getelementptr i8, ptr addrspace(1) %out, i64 28
  store i8 %r8, ptr addrspace(1) %out8, align 1
  switch i3 %small, label %other [ i3 -2, label %done
                                   i3 1, label %done ]
other:
  br label %done
done:
  %which = phi i24 [ %a, %entry ], [ %a, %entry ], [ -1, %other ]
  %out9 = getelementptr i8, ptr addrspace(1) %out, i64 29
  store i24 %which, ptr addrspace(1) %out9, align 1
  ret void
}
