; What has no meaning on a device, or none that SPIR-V can state, is refused by name.
; RUN: split-file %s %t
; RUN: not %sprig %t/invoke.ll -o %t.spv 2>&1 | FileCheck %s --check-prefix=INVOKE
; RUN: not %sprig %t/indirectbr.ll -o %t.spv 2>&1 | FileCheck %s --check-prefix=INDIRECTBR
; RUN: not %sprig %t/fp128.ll -o %t.spv 2>&1 | FileCheck %s --check-prefix=FP128
; RUN: not %sprig %t/global.ll -o %t.spv 2>&1 | FileCheck %s --check-prefix=GLOBAL
; RUN: not %sprig %t/scalable.ll -o %t.spv 2>&1 | FileCheck %s --check-prefix=SCALABLE
; RUN: not %sprig %t/coroutine.ll -o %t.spv 2>&1 | FileCheck %s --check-prefix=COROUTINE
; RUN: not %sprig %t/assembly.ll -o %t.spv 2>&1 | FileCheck %s --check-prefix=ASSEMBLY
; RUN: not %sprig %t/huge.ll -o %t.spv 2>&1 | FileCheck %s --check-prefix=HUGE
; RUN: not %sprig %t/atomic.ll -o %t.spv 2>&1 | FileCheck %s --check-prefix=ATOMIC
; RUN: not %sprig %t/length.ll -o %t.spv 2>&1 | FileCheck %s --check-prefix=LENGTH
; RUN: not %sprig %t/stack.ll -o %t.spv 2>&1 | FileCheck %s --check-prefix=STACK
; RUN: not %sprig %t/pointer.ll -o %t.spv 2>&1 | FileCheck %s --check-prefix=POINTER
; RUN: not %sprig %t/unrolled.ll -o %t.spv 2>&1 | FileCheck %s --check-prefix=UNROLLED

;--- invoke.ll
; INVOKE: exception handling (invoke) is not supported
target triple = "spirv64"
define spir_kernel void @k() personality ptr @f {
  invoke void @f() to label %a unwind label %b
a:
  ret void
b:
  %pad = landingpad i32 cleanup
  resume i32 %pad
}
declare void @f()

;--- indirectbr.ll
; INDIRECTBR: indirectbr is not supported
target triple = "spirv64"
define spir_kernel void @k() {
  indirectbr ptr null, [label %a]
a:
  ret void
}

;--- fp128.ll
; FP128: the type fp128 is not supported
target triple = "spirv64"
define spir_kernel void @k(ptr addrspace(1) %p) {
  %x = load { i32, [2 x fp128] }, ptr addrspace(1) %p
  ret void
}

;--- global.ll
; GLOBAL: the type x86_fp80 is not supported
target triple = "spirv64"
@g = addrspace(1) global x86_fp80 0xK00000000000000000000

;--- scalable.ll
; SCALABLE: <vscale x 4 x i32> is not supported: SPIR-V has no scalable vectors
target triple = "spirv64"
define spir_kernel void @k(ptr addrspace(1) %p) {
  %x = load <vscale x 4 x i32>, ptr addrspace(1) %p
  ret void
}

;--- coroutine.ll
; COROUTINE: llvm.coro.frame is not supported
target triple = "spirv64"
define spir_kernel void @k(ptr addrspace(1) %p) {
  %x = call ptr @llvm.coro.frame()
  ret void
}

;--- assembly.ll
; ASSEMBLY: inline assembly
target triple = "spirv64"
define spir_kernel void @k(ptr addrspace(1) %p) {
  call void asm sideeffect "nop", ""()
  ret void
}

;--- huge.ll
; HUGE: the type i20000 is not supported: integers may have 16384 bits
target triple = "spirv64"
define spir_kernel void @k(ptr addrspace(1) %p) {
  %x = load i20000, ptr addrspace(1) %p
  ret void
}

;--- atomic.ll
; ATOMIC: an atomic access of more than 64 bits is not supported
target triple = "spirv64"
define spir_kernel void @k(ptr addrspace(1) %p) {
  %x = atomicrmw add ptr addrspace(1) %p, i128 1 seq_cst
  ret void
}

;--- length.ll
; LENGTH: a variable-length alloca is not supported
target triple = "spirv64"
define spir_kernel void @k(ptr addrspace(1) %p) {
  %n = load i32, ptr addrspace(1) %p
  %x = alloca i32, i32 %n
  ret void
}

;--- stack.ll
; STACK: an alloca in a loop whose address may outlive the iteration
target triple = "spirv64"
define spir_kernel void @k() {
entry:
  br label %loop
loop:
  %older = phi ptr [ null, %entry ], [ %node, %loop ]
  %node = alloca ptr
  store ptr %older, ptr %node
  br label %loop
}

;--- pointer.ll
; POINTER: the module takes the address of no function of its type
target triple = "spirv64"
define spir_kernel void @k(ptr addrspace(1) %p) {
  %f = load ptr, ptr addrspace(1) %p
  call void %f()
  ret void
}

;--- unrolled.ll
; UNROLLED: it would be taken apart, and has more than 65536 bytes
target triple = "spirv64"
define spir_kernel void @k(ptr addrspace(1) %p) {
  %x = load [100000 x i24], ptr addrspace(1) %p
  ret void
}
