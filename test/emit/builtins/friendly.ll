; Instructions, builtin variables, specialization constants and metadata of SPIR-V-friendly IR.
; RUN: %sprig --spirv-ext=+SPV_KHR_cooperative_matrix %s -o - | spirv-dis | FileCheck %s
; RUN: not %sprig %s -o %t.spv 2>&1 | FileCheck %s --check-prefix=REFUSED
; REQUIRES: recent-spirv-tools
target triple = "spirv64"
%half = type { half }
%carry = type { i32, i32 }

; CHECK-DAG: OpCapability Int64Atomics
; CHECK-DAG: OpExecutionMode %k LocalSizeHint 2 3 4
; CHECK-DAG: OpSource OpenCL_CPP 100000
; CHECK-DAG: OpDecorate %flag Volatile
; CHECK-DAG: OpDecorate %p MaxByteOffset 64
; CHECK-DAG: OpDecorate %[[ROUNDED:[0-9]+]] FPRoundingMode RTP
; CHECK-DAG: OpDecorate %[[ROUNDED]] SaturatedConversion
; CHECK-DAG: OpDecorate %[[SEVEN:[0-9]+]] SpecId 3
; CHECK-DAG: %[[SEVEN]] = OpSpecConstant %uint 7
; CHECK-DAG: OpSpecConstantComposite %v2uint %[[SEVEN]] %uint_1
; CHECK-DAG: OpSpecConstantTrue %bool
; CHECK-DAG: %[[MATRIX:[0-9]+]] = OpTypeCooperativeMatrixKHR %float %uint_3 %uint_8 %uint_8 %uint_0
; CHECK-NOT: Import
@__spirv_BuiltInWorkgroupId = external addrspace(1) constant <3 x i64>
@flag = internal addrspace(1) global i64 0, !spirv.Decorations !{!{i32 21}}

; CHECK-LABEL: %k = OpFunction
define spir_kernel void @k(ptr addrspace(1) %p, <4 x float> %v) !spirv.ParameterDecorations !{!{!{i32 45, i32 64}}, !{}} {
  %in = alloca %half
  %out = alloca %half
  %sum = alloca %carry
; CHECK: OpCompositeExtract %ulong %{{[0-9]+}} 1
  %id = load i64, ptr addrspace(4) getelementptr (i8, ptr addrspace(4) addrspacecast (ptr addrspace(1) @__spirv_BuiltInWorkgroupId to ptr addrspace(4)), i64 8)
; CHECK: OpAtomicIAdd %ulong %flag %uint_1 %uint_0
  call spir_func i64 @__spirv_AtomicIAdd(ptr addrspace(1) @flag, i32 1, i32 0, i64 %id)
; CHECK: %[[ROUNDED]] = OpConvertFToU %v4uchar %v
  call spir_func <4 x i8> @_Z35__spirv_ConvertFToU_Ruchar4_sat_rtpDv4_f(<4 x float> %v)
; CHECK: OpIsNan %v4bool %v
  %nans = call spir_func <4 x i8> @_Z13__spirv_IsNanDv4_f(<4 x float> %v)
; CHECK: OpAny %bool
  call spir_func i1 @_Z11__spirv_AnyDv4_a(<4 x i8> %nans)
; CHECK: OpExtInst %v4float %{{[0-9]+}} vloadn %ulong_0 %p 4
  call spir_func <4 x float> @_Z26__spirv_ocl_vloadn_Rfloat4mPU3AS1Kfi(i64 0, ptr addrspace(1) %p, i32 4)
; CHECK: OpGroupFAdd %half %uint_2 InclusiveScan
  call spir_func void @__spirv_GroupFAdd(ptr sret(%half) %out, i32 2, i32 1, ptr byval(%half) %in)
; CHECK: OpIAddCarry
  call spir_func void @__spirv_IAddCarry(ptr sret(%carry) %sum, i32 1, i32 2)
  %seven = call spir_func i32 @_Z20__spirv_SpecConstantii(i32 3, i32 7)
  call spir_func <2 x i32> @_Z29__spirv_SpecConstantCompositeii(i32 %seven, i32 1)
  call spir_func i1 @_Z20__spirv_SpecConstantib(i32 4, i8 1)
; CHECK: OpCooperativeMatrixLoadKHR %[[MATRIX]] %p %uint_0 %uint_8
; CHECK: OpCooperativeMatrixLengthKHR %uint %[[MATRIX]]
; REFUSED: (--spirv-ext=+SPV_KHR_cooperative_matrix)
  %m = call spir_func target("spirv.CooperativeMatrixKHR", float, 3, 8, 8, 0) @__spirv_CooperativeMatrixLoadKHR(ptr addrspace(1) %p, i32 0, i32 8)
  call spir_func i32 @__spirv_CooperativeMatrixLengthKHR(target("spirv.CooperativeMatrixKHR", float, 3, 8, 8, 0) %m)
  ret void
}
declare spir_func i64 @__spirv_AtomicIAdd(ptr addrspace(1), i32, i32, i64)
declare spir_func <4 x i8> @_Z35__spirv_ConvertFToU_Ruchar4_sat_rtpDv4_f(<4 x float>)
declare spir_func <4 x i8> @_Z13__spirv_IsNanDv4_f(<4 x float>)
declare spir_func i1 @_Z11__spirv_AnyDv4_a(<4 x i8>)
declare spir_func <4 x float> @_Z26__spirv_ocl_vloadn_Rfloat4mPU3AS1Kfi(i64, ptr addrspace(1), i32)
declare spir_func void @__spirv_GroupFAdd(ptr sret(%half), i32, i32, ptr byval(%half))
declare spir_func void @__spirv_IAddCarry(ptr sret(%carry), i32, i32)
declare spir_func i32 @_Z20__spirv_SpecConstantii(i32, i32)
declare spir_func <2 x i32> @_Z29__spirv_SpecConstantCompositeii(i32, i32)
declare spir_func i1 @_Z20__spirv_SpecConstantib(i32, i8)
declare spir_func target("spirv.CooperativeMatrixKHR", float, 3, 8, 8, 0) @__spirv_CooperativeMatrixLoadKHR(ptr addrspace(1), i32, i32)
declare spir_func i32 @__spirv_CooperativeMatrixLengthKHR(target("spirv.CooperativeMatrixKHR", float, 3, 8, 8, 0))

!spirv.ExecutionMode = !{!0}
!spirv.Source = !{!1}
!0 = !{ptr @k, i32 18, i32 2, i32 3, i32 4}
!1 = !{i32 4, i32 100000}
