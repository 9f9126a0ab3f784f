; Allowing the extension for float atomics does not break them.
; RUN: %check-run %s --api=vulkan --sprig=--spirv-ext=+all -- --global=16 zeros:f32:1 --print
; RUN: %sprig %s --spirv-ext=+all -S -o - | FileCheck %s --check-prefix OPENCL
; CHECK: k.0: 24
; OPENCL: OpAtomicFAddEXT %float
target triple = "spirv64"
define spir_kernel void @k(ptr addrspace(1) %sum) {
  %old = atomicrmw fadd ptr addrspace(1) %sum, float 1.5 monotonic
  ret void
}
