; A table in address space 0 that is only read moves to constant memory.
; RUN: %opt -passes=sprig-flat-pointers -S %s -o %t.ll
; RUN: FileCheck %s --implicit-check-not='addrspace(4)' < %t.ll
; RUN: %native %s > %t.before
; RUN: %native %t.ll | cmp %t.before -
; RUN: %check-case %s --sprig=--verify-each

; CHECK: @table = private addrspace(2) constant
; CHECK: @counter = internal addrspace(1) global
; CHECK: @llvm.memcpy.p1.p2

target triple = "spirv64"

@table = private constant [4 x i16] [i16 2, i16 3, i16 5, i16 7]
@counter = internal global i16 0

define spir_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %n.at = getelementptr i8, ptr addrspace(1) %in, i64 0
  %n = load i8, ptr addrspace(1) %n.at, align 1
  %i = and i8 %n, 3
  %at = getelementptr i16, ptr @table, i8 %i
  %value = load i16, ptr %at
  store i16 %value, ptr @counter
  %r0 = load i16, ptr @counter
  %out0 = getelementptr i8, ptr addrspace(1) %out, i64 0
  store i16 %r0, ptr addrspace(1) %out0, align 1
  %rest = getelementptr i8, ptr addrspace(1) %out, i64 16
  call void @llvm.memcpy.p1.p0.i64(ptr addrspace(1) %rest, ptr @table, i64 8, i1 false)
  ret void
}
