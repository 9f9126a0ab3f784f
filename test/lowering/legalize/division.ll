; Division of wide integers, with every combination of signs.
; RUN: %opt -passes=sprig-division -S %s -o %t.ll
; RUN: FileCheck %s --implicit-check-not='div i' --implicit-check-not='rem i' < %t.ll
; RUN: %native %s > %t.before
; RUN: %native %t.ll | cmp %t.before -
; RUN: %check-case %s --sprig=--verify-each

; CHECK: phi i128

target triple = "spirv64"

define spir_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %a.at = getelementptr i8, ptr addrspace(1) %in, i64 0
  %a = load i128, ptr addrspace(1) %a.at, align 1
  %low.at = getelementptr i8, ptr addrspace(1) %in, i64 16
  %low = load i72, ptr addrspace(1) %low.at, align 1
  %b = sext i72 %low to i128
  %minus = sub i128 0, %a
  %top = or i128 %a, -170141183460469231731687303715884105728
  %r0 = udiv i128 %a, %b
  %out0 = getelementptr i8, ptr addrspace(1) %out, i64 0
  store i128 %r0, ptr addrspace(1) %out0, align 1
  %r1 = urem i128 -1, %top
  %out1 = getelementptr i8, ptr addrspace(1) %out, i64 16
  store i128 %r1, ptr addrspace(1) %out1, align 1
  %r2 = sdiv i128 %a, %b
  %out2 = getelementptr i8, ptr addrspace(1) %out, i64 32
  store i128 %r2, ptr addrspace(1) %out2, align 1
  %r3 = sdiv i128 %minus, %b
  %out3 = getelementptr i8, ptr addrspace(1) %out, i64 48
  store i128 %r3, ptr addrspace(1) %out3, align 1
  %r4 = srem i128 %a, %b
  %out4 = getelementptr i8, ptr addrspace(1) %out, i64 64
  store i128 %r4, ptr addrspace(1) %out4, align 1
  %r5 = srem i128 %minus, -1000003
  %out5 = getelementptr i8, ptr addrspace(1) %out, i64 80
  store i128 %r5, ptr addrspace(1) %out5, align 1
  %v.at = getelementptr i8, ptr addrspace(1) %in, i64 32
  %v = load <2 x i128>, ptr addrspace(1) %v.at, align 1
  %r6 = udiv <2 x i128> %v, <i128 10, i128 18446744073709551629>
  %out6 = getelementptr i8, ptr addrspace(1) %out, i64 96
  store <2 x i128> %r6, ptr addrspace(1) %out6, align 1
  ret void
}
