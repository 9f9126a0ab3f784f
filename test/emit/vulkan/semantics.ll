; What a shader must spell out to keep LLVM's meaning.
; RUN: %sprig --target=vulkan %s -o - | %spirv-dis | FileCheck %s --implicit-check-not=OpSRem
; RUN: not %sprig --target=vulkan --lacks=shaderFloat64 %s -o %t.spv 2>&1 \
; RUN:   | FileCheck %s --check-prefix=LACKS
; RUN: %sprig --target=vulkan --spirv-max-version=1.0 %s -o - | %spirv-dis \
; RUN:   | grep SPV_KHR_storage_buffer_storage_class
target triple = "spirv64-unknown-unknown"

; LACKS: this needs the device feature shaderFloat64

; CHECK: OpExecutionMode %k SignedZeroInfNanPreserve 64

; No other argument can be the same buffer as a, and a barrier needs Coherent.
; CHECK-DAG: OpDecorate %k_a Restrict
; CHECK-DAG: OpDecorate %k_a Coherent
; CHECK-DAG: OpDecorate %k_b Restrict
; CHECK-DAG: OpDecorate %k_b NonWritable
; CHECK: OpDecorate [[EXACT:%[0-9]+]] NoContraction
; CHECK-NOT: NoContraction

; CHECK: [[EXACT]] = OpFMul
; CHECK: OpFAdd
; CHECK: OpIsNan
; CHECK: OpUMod
; Device scope, and AcquireRelease | UniformMemory | WorkgroupMemory.
; CHECK: OpAtomicIAdd %uint %{{.*}} %uint_1 %uint_328
define spir_kernel void @k(ptr addrspace(1) %a, ptr addrspace(1) noalias %b, i32 %n) {
  %x = load double, ptr addrspace(1) %b
  %square = fmul reassoc double %x, %x
  %sum = fadd fast double %square, %x
  %nan = fcmp uno double %sum, %x
  %dividend = select i1 %nan, i32 -7, i32 7
  %remainder = srem i32 %dividend, %n
  atomicrmw add ptr addrspace(1) %a, i32 %remainder seq_cst
  ret void
}
