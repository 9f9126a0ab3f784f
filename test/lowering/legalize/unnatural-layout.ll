; Under a data layout that aligns i64 to four bytes, offsets stay LLVM's.
; RUN: %opt -passes=sprig-aggregate-accesses,sprig-aggregates,sprig-storage -S %s -o %t.ll
; RUN: FileCheck %s < %t.ll
; RUN: %native %s > %t.before
; RUN: %native %t.ll | cmp %t.before -
; RUN: %check-case %s --sprig=--verify-each

; CHECK: alloca <{ i32, i64 }>

target datalayout = "e-i64:32"
target triple = "spirv64"

define spir_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %slot = alloca { i32, i64 }
  %pair = load { i32, i64 }, ptr addrspace(1) %in
  store { i32, i64 } %pair, ptr %slot
  %second = getelementptr { i32, i64 }, ptr %slot, i32 0, i32 1
  %r0 = load i64, ptr %second
  %out0 = getelementptr i8, ptr addrspace(1) %out, i64 0
  store i64 %r0, ptr addrspace(1) %out0, align 1
  ret void
}
