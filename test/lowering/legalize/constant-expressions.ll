; Expressions and addresses in operands, inside aggregates and vectors too.
; RUN: %opt -passes=sprig-constant-expressions -S %s -o %t.ll
; RUN: FileCheck %s --implicit-check-not='getelementptr (' --implicit-check-not='ptrtoint (' < %t.ll
; RUN: %native %s > %t.before
; RUN: %native %t.ll | cmp %t.before -
; RUN: %check-case %s --sprig=--verify-each

; CHECK: insertvalue
; CHECK: insertelement

target triple = "spirv64"

@data = internal addrspace(1) constant [4 x i32] [i32 10, i32 20, i32 30, i32 40]

define spir_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
entry:
  %n.at = getelementptr i8, ptr addrspace(1) %in, i64 0
  %n = load i8, ptr addrspace(1) %n.at, align 1
  %flag = trunc i8 %n to i1
  br i1 %flag, label %other, label %done
other:
  br label %done
done:
  %pair = phi { i32, ptr addrspace(1) } [ zeroinitializer, %entry ], [ { i32 1, ptr addrspace(1) getelementptr (i32, ptr addrspace(1) @data, i64 2) }, %other ]
  %first = extractvalue { i32, ptr addrspace(1) } %pair, 1
  %r0 = load i32, ptr addrspace(1) %first
  %out0 = getelementptr i8, ptr addrspace(1) %out, i64 0
  store i32 %r0, ptr addrspace(1) %out0, align 1
  %second = extractelement <2 x ptr addrspace(1)> <ptr addrspace(1) null, ptr addrspace(1) @data>, i1 %flag
  %r1 = load i32, ptr addrspace(1) %second
  %out1 = getelementptr i8, ptr addrspace(1) %out, i64 4
  store i32 %r1, ptr addrspace(1) %out1, align 1
  %distance = sub i128 ptrtoint (ptr addrspace(1) getelementptr (i8, ptr addrspace(1) @data, i64 12) to i128), ptrtoint (ptr addrspace(1) @data to i128)
  %out2 = getelementptr i8, ptr addrspace(1) %out, i64 8
  store i128 %distance, ptr addrspace(1) %out2, align 1
  ret void
}
