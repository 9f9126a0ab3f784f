; An indirect call gives its callee's parameters and result their types.
; RUN: %opt -passes='print<sprig-types>' -disable-output %s 2>&1 | FileCheck %s --match-full-lines
; RUN: %sprig --spirv-ext=+SPV_INTEL_function_pointers,+SPV_INTEL_inline_assembly %s -o - | %spirv-dis | FileCheck %s --check-prefix=SPIRV
; RUN: not %sprig --spirv-ext=+SPV_INTEL_function_pointers %s -o %t.spv 2>&1 | FileCheck %s --check-prefix=REFUSED
; Debian's spirv-val has OpAsmTargetINTEL with a result type, which it has since lost.
; REQUIRES: recent-spirv-tools
target triple = "spirv64"

; A function's address has the function's type, even where a constant expression wants bytes.
@table = addrspace(1) constant [1 x ptr addrspace(4)] [ptr addrspace(4) addrspacecast (ptr @target to ptr addrspace(4))]

; CHECK-LABEL: @target:
; CHECK-NEXT: %p: i16, from the alloca %short in @k
; CHECK-NEXT: result: float, from an access through %result in @k
define internal spir_func ptr addrspace(1) @target(ptr %p) {
  ret ptr addrspace(1) null
}

; CHECK-LABEL: @k:
; CHECK-NEXT: %memory: i64, from the attribute of %memory
; SPIRV: OpDecorate %[[ASM:[0-9]+]] SideEffectsINTEL
; SPIRV: OpConstantFunctionPointerINTEL %{{.*}} %target
; SPIRV: %[[ASM]] = OpAsmINTEL %void %{{.*}} "touch $0" "=*m"
; SPIRV: OpFunctionPointerCallINTEL %_ptr_CrossWorkgroup_float
; SPIRV: OpAsmCallINTEL %void %[[ASM]] %
; REFUSED: inline assembly needs SPV_INTEL_inline_assembly (--spirv-ext=+SPV_INTEL_inline_assembly)
define spir_kernel void @k(ptr addrspace(1) %memory, i1 %c) {
  %short = alloca i16
  %callee = select i1 %c, ptr @target, ptr null
  %result = call spir_func ptr addrspace(1) %callee(ptr %short)
  store float 1.0, ptr addrspace(1) %result
  call void asm sideeffect "touch $0", "=*m"(ptr addrspace(1) elementtype(i64) %memory)
  ret void
}
