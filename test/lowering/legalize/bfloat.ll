; bfloat rounds to nearest even, and only once from double or an integer.
; RUN: %opt -passes=sprig-conversions,sprig-bfloat -S %s -o %t.ll
; RUN: FileCheck %s --implicit-check-not='bfloat %' < %t.ll
; RUN: %check-run %s --check-prefix=OUT -- --global=1 zeros:x16:6 --print buffer:i32:11,16842753

; CHECK: fmul float

; As LLVM's constant folder computes them.
; OUT: k.0: 4b81 4d31 412d c130 4131 0001

target triple = "spirv64"

define spir_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %x.at = getelementptr i8, ptr addrspace(1) %in, i64 0
  %x = load i8, ptr addrspace(1) %x.at, align 1
  %y.at = getelementptr i8, ptr addrspace(1) %in, i64 4
  %y = load i32, ptr addrspace(1) %y.at, align 1
  %a = uitofp i8 %x to bfloat
  %b = sitofp i32 %y to bfloat
  %out0 = getelementptr i8, ptr addrspace(1) %out, i64 0
  store bfloat %b, ptr addrspace(1) %out0, align 1
  %r1 = fmul bfloat %a, %b
  %out1 = getelementptr i8, ptr addrspace(1) %out, i64 2
  store bfloat %r1, ptr addrspace(1) %out1, align 1
  %r2 = fsub bfloat %a, 0xR3E2B
  %out2 = getelementptr i8, ptr addrspace(1) %out, i64 4
  store bfloat %r2, ptr addrspace(1) %out2, align 1
  %r3 = fneg bfloat %a
  %out3 = getelementptr i8, ptr addrspace(1) %out, i64 6
  store bfloat %r3, ptr addrspace(1) %out3, align 1
  %wide = fpext bfloat %a to double
  %near.tie = fadd double %wide, 0x3FA0000000100000
  %r4 = fptrunc double %near.tie to bfloat
  %out4 = getelementptr i8, ptr addrspace(1) %out, i64 8
  store bfloat %r4, ptr addrspace(1) %out4, align 1
  %less = fcmp olt bfloat %a, %b
  %r5 = zext i1 %less to i8
  %out5 = getelementptr i8, ptr addrspace(1) %out, i64 10
  store i8 %r5, ptr addrspace(1) %out5, align 1
  ret void
}
