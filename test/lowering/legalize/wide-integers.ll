; Integers of several limbs, the last of which may be odd.
; RUN: %opt -passes=sprig-wide-integers -S %s -o %t.ll
; RUN: FileCheck %s --implicit-check-not='i128' --implicit-check-not='i200' --implicit-check-not='i65' < %t.ll
; RUN: %native %s > %t.before
; RUN: %native %t.ll | cmp %t.before -
; RUN: %check-case %s --sprig=--verify-each

; CHECK: load i64
; CHECK: load i64

target triple = "spirv64"

define spir_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
entry:
  %a.at = getelementptr i8, ptr addrspace(1) %in, i64 0
  %a = load i200, ptr addrspace(1) %a.at, align 1
  %b.at = getelementptr i8, ptr addrspace(1) %in, i64 40
  %b = load i200, ptr addrspace(1) %b.at, align 1
  %c.at = getelementptr i8, ptr addrspace(1) %in, i64 80
  %c = load i128, ptr addrspace(1) %c.at, align 1
  %n.at = getelementptr i8, ptr addrspace(1) %in, i64 2
  %n = load i8, ptr addrspace(1) %n.at, align 1
  %by = zext i8 %n to i200
  %r0 = add i200 %a, %b
  %out0 = getelementptr i8, ptr addrspace(1) %out, i64 0
  store i200 %r0, ptr addrspace(1) %out0, align 1
  %r1 = sub i200 %a, %b
  %out1 = getelementptr i8, ptr addrspace(1) %out, i64 25
  store i200 %r1, ptr addrspace(1) %out1, align 1
  %r2 = mul i200 %a, %b
  %out2 = getelementptr i8, ptr addrspace(1) %out, i64 50
  store i200 %r2, ptr addrspace(1) %out2, align 1
  %r3 = shl i200 %a, %by
  %out3 = getelementptr i8, ptr addrspace(1) %out, i64 75
  store i200 %r3, ptr addrspace(1) %out3, align 1
  %r4 = lshr i200 %b, %by
  %out4 = getelementptr i8, ptr addrspace(1) %out, i64 100
  store i200 %r4, ptr addrspace(1) %out4, align 1
  %r5 = ashr i200 %a, 130
  %out5 = getelementptr i8, ptr addrspace(1) %out, i64 125
  store i200 %r5, ptr addrspace(1) %out5, align 1
  %d = trunc i128 %c to i65
  %e = mul i65 %d, -3
  %r6 = sext i65 %e to i128
  %out6 = getelementptr i8, ptr addrspace(1) %out, i64 150
  store i128 %r6, ptr addrspace(1) %out6, align 1
  %less = icmp slt i200 %a, %b
  %r7 = zext i1 %less to i8
  %out7 = getelementptr i8, ptr addrspace(1) %out, i64 166
  store i8 %r7, ptr addrspace(1) %out7, align 1
  %key = and i128 %c, 55340232221128654848
  switch i128 %key, label %other [ i128 55340232221128654848, label %done
                                   i128 0, label %done ]
other:
  br label %done
done:
  %which = phi i128 [ %c, %entry ], [ %c, %entry ], [ -2, %other ]
  %out8 = getelementptr i8, ptr addrspace(1) %out, i64 167
  store i128 %which, ptr addrspace(1) %out8, align 1
  ret void
}
