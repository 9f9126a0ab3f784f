; A bitcast of a constant that the builder cannot fold is expanded like any other.
; RUN: %opt -passes=sprig-signatures,sprig-constant-expressions,sprig-bitcasts -S %s -o %t.ll
; RUN: FileCheck %s --implicit-check-not='bitcast <' --implicit-check-not='bitcast (' < %t.ll
; RUN: %native %s > %t.before
; RUN: %native %t.ll | cmp %t.before -
; RUN: %check-case %s --sprig=--verify-each

; CHECK: define internal spir_func i64 @last

target triple = "spirv64"

define internal spir_func i64 @last(<1 x i192> %v) {
  %whole = extractelement <1 x i192> %v, i32 0
  %top = lshr i192 %whole, 128
  %low = trunc i192 %top to i64
  ret i64 %low
}

define spir_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %r0 = call spir_func i64 @last(<1 x i192> splat (i192 680564733841876926926749214863536422911))
  %out0 = getelementptr i8, ptr addrspace(1) %out, i64 0
  store i64 %r0, ptr addrspace(1) %out0, align 1
  ret void
}
