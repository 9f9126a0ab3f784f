; Operations without an opcode, and values smaller than a word, whose neighbours stay.
; REQUIRES: llvm-21
; RUN: %opt -passes=sprig-atomics -S %s -o %t.ll
; RUN: FileCheck %s --implicit-check-not='atomicrmw' < %t.ll
; RUN: %native %s > %t.before
; RUN: %native %t.ll | cmp %t.before -
; RUN: %check-case %s --sprig=--verify-each

; CHECK: cmpxchg ptr addrspace(1) {{.*}} syncscope("workgroup") acq_rel monotonic

target triple = "spirv64"

define spir_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %private = alloca i8
  %a.at = getelementptr i8, ptr addrspace(1) %in, i64 0
  %a = load i64, ptr addrspace(1) %a.at, align 1
  %x.at = getelementptr i8, ptr addrspace(1) %in, i64 8
  %x = load i32, ptr addrspace(1) %x.at, align 1
  %y.at = getelementptr i8, ptr addrspace(1) %in, i64 12
  %y = load i8, ptr addrspace(1) %y.at, align 1
  %word = getelementptr i8, ptr addrspace(1) %out, i64 128
  %byte = getelementptr i8, ptr addrspace(1) %out, i64 133
  %short = getelementptr i8, ptr addrspace(1) %out, i64 134
  %real = getelementptr i8, ptr addrspace(1) %out, i64 136
  store i64 %a, ptr addrspace(1) %word
  %r0 = atomicrmw nand ptr addrspace(1) %word, i32 %x syncscope("workgroup") acq_rel
  %out0 = getelementptr i8, ptr addrspace(1) %out, i64 0
  store i32 %r0, ptr addrspace(1) %out0, align 1
  %r1 = atomicrmw usub_cond ptr addrspace(1) %word, i32 5 monotonic
  %out1 = getelementptr i8, ptr addrspace(1) %out, i64 4
  store i32 %r1, ptr addrspace(1) %out1, align 1
  %r2 = atomicrmw udec_wrap ptr addrspace(1) %word, i32 %x monotonic
  %out2 = getelementptr i8, ptr addrspace(1) %out, i64 8
  store i32 %r2, ptr addrspace(1) %out2, align 1
  %r3 = atomicrmw add ptr addrspace(1) %byte, i8 %y seq_cst
  %out3 = getelementptr i8, ptr addrspace(1) %out, i64 12
  store i8 %r3, ptr addrspace(1) %out3, align 1
  %r4 = atomicrmw min ptr addrspace(1) %short, i16 -20000 monotonic
  %out4 = getelementptr i8, ptr addrspace(1) %out, i64 13
  store i16 %r4, ptr addrspace(1) %out4, align 1
  %seen = load atomic i8, ptr addrspace(1) %byte acquire, align 1
  %swapped = cmpxchg ptr addrspace(1) %byte, i8 %seen, i8 9 release acquire
  %worked = extractvalue { i8, i1 } %swapped, 1
  %r5 = zext i1 %worked to i8
  %out5 = getelementptr i8, ptr addrspace(1) %out, i64 15
  store i8 %r5, ptr addrspace(1) %out5, align 1
  %failed = cmpxchg ptr addrspace(1) %byte, i8 8, i8 1 monotonic monotonic
  %r6 = extractvalue { i8, i1 } %failed, 0
  %out6 = getelementptr i8, ptr addrspace(1) %out, i64 16
  store i8 %r6, ptr addrspace(1) %out6, align 1
  %r7 = atomicrmw fadd ptr addrspace(1) %real, float 1.5 monotonic
  %out7 = getelementptr i8, ptr addrspace(1) %out, i64 17
  store float %r7, ptr addrspace(1) %out7, align 1
  %r8 = atomicrmw fmaximum ptr addrspace(1) %real, float 2.5 monotonic
  %out8 = getelementptr i8, ptr addrspace(1) %out, i64 21
  store float %r8, ptr addrspace(1) %out8, align 1
  store atomic i8 %y, ptr %private release, align 1
  %r9 = atomicrmw xor ptr %private, i8 3 monotonic
  %out9 = getelementptr i8, ptr addrspace(1) %out, i64 25
  store i8 %r9, ptr addrspace(1) %out9, align 1
  %r10 = load i8, ptr %private
  %out10 = getelementptr i8, ptr addrspace(1) %out, i64 26
  store i8 %r10, ptr addrspace(1) %out10, align 1
  ret void
}
