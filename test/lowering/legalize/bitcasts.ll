; Lanes that are not whole bytes are packed bit against bit.
; RUN: %opt -passes=sprig-bitcasts -S %s -o %t.ll
; RUN: FileCheck %s --implicit-check-not='bitcast <' --implicit-check-not='load <5 x i33>' --implicit-check-not='store <5 x i1>' < %t.ll
; RUN: %native %s > %t.before
; RUN: %native %t.ll | cmp %t.before -
; RUN: %check-case %s --sprig=--verify-each

; CHECK: load i165

target triple = "spirv64"

define spir_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %slot = alloca <5 x i33>
  %wide.at = getelementptr i8, ptr addrspace(1) %in, i64 0
  %wide = load i168, ptr addrspace(1) %wide.at, align 1
  %bits = trunc i168 %wide to i165
  store i165 %bits, ptr %slot
  %a = load <5 x i33>, ptr %slot
  %r0 = zext <5 x i33> %a to <5 x i64>
  %out0 = getelementptr i8, ptr addrspace(1) %out, i64 0
  store <5 x i64> %r0, ptr addrspace(1) %out0, align 1
  %signs = icmp slt <5 x i33> %a, zeroinitializer
  %mask = bitcast <5 x i1> %signs to i5
  %r1 = zext i5 %mask to i8
  %out1 = getelementptr i8, ptr addrspace(1) %out, i64 40
  store i8 %r1, ptr addrspace(1) %out1, align 1
  %b.at = getelementptr i8, ptr addrspace(1) %in, i64 32
  %b = load <3 x i32>, ptr addrspace(1) %b.at, align 1
  %r2 = bitcast <3 x i32> %b to <4 x i24>
  %out2 = getelementptr i8, ptr addrspace(1) %out, i64 41
  store <4 x i24> %r2, ptr addrspace(1) %out2, align 1
  ret void
}
