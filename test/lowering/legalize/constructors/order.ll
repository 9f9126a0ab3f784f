; Constructors run by priority, and in the list's order within one. Destructors never run.
; RUN: %check-run %s --sprig=--verify-each -- --global=1 zeros:i32:1 --print
; RUN: llvm-as %s -o %t.bc
; RUN: %sprig --target=vulkan %t.bc -S -o - | FileCheck %s --check-prefix LAZY
; CHECK: k.0: 9123
; LAZY: OpConstant %uint 9123
target triple = "spirv64"

@value = linkonce_odr addrspace(1) global i32 9
@llvm.global_ctors = appending global [3 x {i32, ptr, ptr}] [
  {i32, ptr, ptr} {i32 65535, ptr @two, ptr null},
  {i32, ptr, ptr} {i32 65535, ptr @three, ptr null},
  {i32, ptr, ptr} {i32 101, ptr @one, ptr null}]
@llvm.global_dtors = appending global [1 x {i32, ptr, ptr}] [
  {i32, ptr, ptr} {i32 65535, ptr @one, ptr null}]

define internal spir_func void @append(i32 %digit) noinline optnone {
  %old = load i32, ptr addrspace(1) @value
  %shifted = mul i32 %old, 10
  %new = add i32 %shifted, %digit
  store i32 %new, ptr addrspace(1) @value
  ret void
}

define internal spir_func void @one() {
  call spir_func void @append(i32 1)
  ret void
}

define internal spir_func void @two() {
  call spir_func void @append(i32 2)
  ret void
}

define internal spir_kernel void @three() {
  call spir_func void @append(i32 3)
  ret void
}

define spir_kernel void @k(ptr addrspace(1) %out) {
  %value = load i32, ptr addrspace(1) @value
  store i32 %value, ptr addrspace(1) %out
  ret void
}
