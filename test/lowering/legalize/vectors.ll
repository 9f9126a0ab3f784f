; Lengths that SPIR-V lacks, dynamic indices, and vectors of pointers.
; RUN: %opt -passes=sprig-vectors -S %s -o %t.ll
; RUN: FileCheck %s --implicit-check-not='<13 x' --implicit-check-not='<1 x' --implicit-check-not='x ptr' < %t.ll
; RUN: %native %s > %t.before
; RUN: %native %t.ll | cmp %t.before -
; RUN: %check-case %s --sprig=--verify-each

; CHECK: load <8 x i16>
; CHECK: load <4 x i16>
; CHECK: load i16

target triple = "spirv64"

define spir_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %a.at = getelementptr i8, ptr addrspace(1) %in, i64 0
  %a = load <13 x i16>, ptr addrspace(1) %a.at, align 1
  %n.at = getelementptr i8, ptr addrspace(1) %in, i64 0
  %n = load i8, ptr addrspace(1) %n.at, align 1
  %sum = add <13 x i16> %a, splat (i16 7)
  %changed = insertelement <13 x i16> %sum, i16 -1, i8 %n
  %out0 = getelementptr i8, ptr addrspace(1) %out, i64 0
  store <13 x i16> %changed, ptr addrspace(1) %out0, align 1
  %r1 = extractelement <13 x i16> %sum, i8 %n
  %out1 = getelementptr i8, ptr addrspace(1) %out, i64 26
  store i16 %r1, ptr addrspace(1) %out1, align 1
  %mixed = shufflevector <13 x i16> %a, <13 x i16> %sum, <3 x i32> <i32 12, i32 14, i32 9>
  %out2 = getelementptr i8, ptr addrspace(1) %out, i64 28
  store <3 x i16> %mixed, ptr addrspace(1) %out2, align 1
  %one.at = getelementptr i8, ptr addrspace(1) %in, i64 8
  %one = load <1 x i32>, ptr addrspace(1) %one.at, align 1
  %r3 = bitcast <1 x i32> %one to i32
  %out3 = getelementptr i8, ptr addrspace(1) %out, i64 34
  store i32 %r3, ptr addrspace(1) %out3, align 1
  %offsets = and <3 x i16> %mixed, splat (i16 63)
  %pointers = getelementptr i8, ptr addrspace(1) %in, <3 x i16> %offsets
  %second = extractelement <3 x ptr addrspace(1)> %pointers, i32 1
  %r4 = load i8, ptr addrspace(1) %second
  %out4 = getelementptr i8, ptr addrspace(1) %out, i64 38
  store i8 %r4, ptr addrspace(1) %out4, align 1
  ret void
}
