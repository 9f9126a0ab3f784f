; Variables that point at each other in a ring, and a table of addresses of a mutable one.
; RUN: %opt -passes=sprig-late-addresses -S %s -o %t.ll
; RUN: FileCheck %s < %t.ll
; RUN: %native %s > %t.before
; RUN: %native %t.ll | cmp %t.before -
; RUN: %check-case %s --sprig=--verify-each

; CHECK: inttoptr (i64 -22807 to ptr addrspace(1))
; CHECK: cmpxchg

target triple = "spirv64"

@counter = internal addrspace(1) global i32 3
@table = internal addrspace(1) constant [2 x ptr addrspace(1)] [ptr addrspace(1) null, ptr addrspace(1) @counter]
@a = internal addrspace(1) constant { ptr addrspace(1), i32 } { ptr addrspace(1) @b, i32 1 }
@b = internal addrspace(1) global { ptr addrspace(1), i32 } { ptr addrspace(1) @a, i32 2 }

define spir_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %one = load ptr addrspace(1), ptr addrspace(1) @a
  %two = load ptr addrspace(1), ptr addrspace(1) %one
  %three = load ptr addrspace(1), ptr addrspace(1) %two
  %of.two = getelementptr i8, ptr addrspace(1) %two, i64 8
  %of.three = getelementptr i8, ptr addrspace(1) %three, i64 8
  %r0 = load i32, ptr addrspace(1) %of.two
  %out0 = getelementptr i8, ptr addrspace(1) %out, i64 0
  store i32 %r0, ptr addrspace(1) %out0, align 1
  %r1 = load i32, ptr addrspace(1) %of.three
  %out1 = getelementptr i8, ptr addrspace(1) %out, i64 4
  store i32 %r1, ptr addrspace(1) %out1, align 1
  store volatile i32 9, ptr addrspace(1) @counter
  %entry = getelementptr ptr addrspace(1), ptr addrspace(1) @table, i64 1
  %counter = load volatile ptr addrspace(1), ptr addrspace(1) %entry
  %r2 = load i32, ptr addrspace(1) %counter
  %out2 = getelementptr i8, ptr addrspace(1) %out, i64 8
  store i32 %r2, ptr addrspace(1) %out2, align 1
  ret void
}
