; When only the kernels matter, the bodies in bitcode that they do not reach are never read.
; @unreached is not valid, so reading it shows.
; RUN: llvm-as --disable-verify %s -o %t.bc
; RUN: not %sprig %t.bc -o %t.spv 2>&1 | FileCheck %s --check-prefix=INVALID
; RUN: %sprig %t.bc --kernels-only -o %t.spv
; RUN: %sprig %t.bc --target=vulkan -o %t.vulkan.spv
; INVALID: the IR is not valid

; The result is what reading everything gives.
; RUN: sed 's/i32 %later, 1/i32 1, 1/' %s | %sprig - --kernels-only | cmp - %t.spv
; RUN: %spirv-dis %t.spv | FileCheck %s --implicit-check-not=Import --implicit-check-not=unreached
; CHECK-DAG: %first = OpFunction
; CHECK-DAG: %second = OpFunction
; CHECK-DAG: %aliased = OpFunction

; What is read is verified.
; RUN: sed 's/i32 @second()$/i32 @unreached()/' %s | llvm-as --disable-verify -o %t.bc
; RUN: not %sprig %t.bc --kernels-only -o %t.spv 2>&1 | FileCheck %s --check-prefix=INVALID
target triple = "spirv64"

$unreached = comdat any
@alias = alias i32 (), ptr @aliased

define linkonce_odr spir_func i32 @unreached() comdat {
  %early = add i32 %later, 1
  %later = add i32 %early, 2
  ret i32 %later
}

define spir_func i32 @second() {
  %x = call spir_func i32 @alias()
  ret i32 %x
}

define spir_kernel void @k(ptr addrspace(1) %out) {
  %x = call spir_func i32 @first()
  store i32 %x, ptr addrspace(1) %out
  ret void
}

define spir_func i32 @first() {
  %x = call spir_func i32 @second()
  ret i32 %x
}

define spir_func i32 @aliased() {
  ret i32 7
}
