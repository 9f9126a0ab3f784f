; 64-bit arithmetic on 32-bit values is narrowed only where the answer stays the same.
; RUN: %opt -passes='sprig-narrow<target=vulkan>' -S %s > %t.ll
; RUN: FileCheck %s --implicit-check-not='i64' --input-file=%t.ll
; RUN: %native %s > %t.before
; RUN: %native %t.ll | diff %t.before -
target triple = "spirv64-unknown-unknown"

; CHECK: target datalayout = {{.*}}
; CHECK-LABEL: define {{.*}} @index
define internal i32 @index(i32 %a, i32 %b) {
  %x = zext i32 %a to i64
  %y = sext i32 %b to i64
  %high = shl i64 %x, 32
  %next = add i64 %high, 4294967296
  %signed = ashr exact i64 %next, 32
  %bytes = ashr exact i64 %high, 30
  %row = udiv i64 %x, 7
  %product = mul i64 %signed, %y
  %sum = add i64 %product, %bytes
  %lines = udiv i64 %x, %y
  %column = urem i64 %x, %y
  %place = add i64 %lines, %column
  %mixed = xor i64 %sum, %row
  %all = add i64 %mixed, %place
  %low = trunc i64 %all to i32
  %below = icmp ult i64 %x, %y
  %less = icmp slt i64 %signed, %y
  %one = select i1 %below, i32 %low, i32 1
  %two = select i1 %less, i32 2, i32 3
  %result = mul i32 %one, %two
  ret i32 %result
}

; A sum may carry into the upper word.
; CHECK-LABEL: define {{.*}} @carries
; CHECK: zext i32 %a to i64
; CHECK: add i64
; CHECK: lshr i64
; CHECK: trunc i64
define internal i32 @carries(i32 %a) {
  %x = zext i32 %a to i64
  %sum = add i64 %x, %x
  %half = lshr i64 %sum, 1
  %low = trunc i64 %half to i32
  ret i32 %low
}

define spir_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %r0 = call i32 @index(i32 -2, i32 -5)
  %r1 = call i32 @index(i32 3, i32 9)
  %r2 = call i32 @index(i32 -9, i32 3)
  %r3 = call i32 @carries(i32 -1)
  %v0 = insertelement <4 x i32> poison, i32 %r0, i32 0
  %v1 = insertelement <4 x i32> %v0, i32 %r1, i32 1
  %v2 = insertelement <4 x i32> %v1, i32 %r2, i32 2
  %v3 = insertelement <4 x i32> %v2, i32 %r3, i32 3
  store <4 x i32> %v3, ptr addrspace(1) %out
  ret void
}
