; What Vulkan cannot compute within OpenCL's limits is refused, unless the call allows it.
; RUN: not %opt %s -disable-output -passes='sprig-direct-builtins<target=vulkan>,sprig-missing-builtins' 2>&1 | FileCheck %s
; RUN: sed 's/call spir/call afn spir/' %s | %opt -S -passes='sprig-direct-builtins<target=vulkan>,sprig-missing-builtins' | FileCheck %s --check-prefix=COARSE
; CHECK: the builtin 'sin' is not supported on Vulkan
; COARSE: call afn float @llvm.sin.f32
target triple = "spirv64-unknown-unknown"

define float @f(float %x) {
  %y = call spir_func float @_Z3sinf(float %x)
  ret float %y
}

declare spir_func float @_Z3sinf(float)
