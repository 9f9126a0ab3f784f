; Wide integers round to nearest even once, and overflow to infinity.
; RUN: %opt -passes=sprig-conversions -S %s -o %t.ll
; RUN: FileCheck %s --implicit-check-not='itofp i128' --implicit-check-not='fptosi' --implicit-check-not='fptoui' < %t.ll
; RUN: %native %s > %t.before
; RUN: %native %t.ll | cmp %t.before -
; RUN: %check-case %s --sprig=--verify-each

; CHECK: call i128 @llvm.ctlz

target triple = "spirv64"

define spir_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %a.at = getelementptr i8, ptr addrspace(1) %in, i64 0
  %a = load i128, ptr addrspace(1) %a.at, align 1
  %n.at = getelementptr i8, ptr addrspace(1) %in, i64 0
  %n = load i8, ptr addrspace(1) %n.at, align 1
  %zero = lshr i8 %n, 7
  %none = zext i8 %zero to i128
  %tie = add i128 %none, 19807041746657705115797291008
  %above = add i128 %tie, 1
  %all = sub i128 %none, 1
  %minus = sub i128 0, %a
  %r0 = uitofp i128 %tie to float
  %out0 = getelementptr i8, ptr addrspace(1) %out, i64 0
  store float %r0, ptr addrspace(1) %out0, align 1
  %r1 = uitofp i128 %above to float
  %out1 = getelementptr i8, ptr addrspace(1) %out, i64 4
  store float %r1, ptr addrspace(1) %out1, align 1
  %r2 = uitofp i128 %all to float
  %out2 = getelementptr i8, ptr addrspace(1) %out, i64 8
  store float %r2, ptr addrspace(1) %out2, align 1
  %r3 = uitofp i128 %none to float
  %out3 = getelementptr i8, ptr addrspace(1) %out, i64 12
  store float %r3, ptr addrspace(1) %out3, align 1
  %real = sitofp i128 %a to double
  %negated = sitofp i128 %minus to double
  %out4 = getelementptr i8, ptr addrspace(1) %out, i64 16
  store double %real, ptr addrspace(1) %out4, align 1
  %out5 = getelementptr i8, ptr addrspace(1) %out, i64 24
  store double %negated, ptr addrspace(1) %out5, align 1
  %r6 = fptosi double %real to i128
  %out6 = getelementptr i8, ptr addrspace(1) %out, i64 32
  store i128 %r6, ptr addrspace(1) %out6, align 1
  %r7 = fptosi double %negated to i128
  %out7 = getelementptr i8, ptr addrspace(1) %out, i64 48
  store i128 %r7, ptr addrspace(1) %out7, align 1
  %small = uitofp i8 %n to float
  %part = fmul float %small, 0.25
  %tiny = fmul float %small, 0.0625
  %r8 = fptoui float %part to i128
  %out8 = getelementptr i8, ptr addrspace(1) %out, i64 64
  store i128 %r8, ptr addrspace(1) %out8, align 1
  %r9 = fptoui float %tiny to i128
  %out9 = getelementptr i8, ptr addrspace(1) %out, i64 80
  store i128 %r9, ptr addrspace(1) %out9, align 1
  ret void
}
