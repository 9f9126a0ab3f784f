; What a driver could fold is hidden from it, but only where the device lacks the execution mode.
; RUN: %sprig --target=vulkan --lacks=shaderSignedZeroInfNanPreserveFloat32 %s -o - | %spirv-dis \
; RUN:   | FileCheck %s --implicit-check-not='= OpSelect' --implicit-check-not=OpIsNan
; RUN: %sprig --target=vulkan %s -o - | %spirv-dis \
; RUN:   | FileCheck %s --check-prefix=MODE --implicit-check-not='= OpSelect'
target triple = "spirv64"

; CHECK: [[ZERO:%[0-9]+]] = OpSelect %float [[TRUE:%[0-9]+]] %float_0 %float_3
; CHECK: [[SUM:%[0-9]+]] = OpFAdd %float
; CHECK: [[PRODUCT:%[0-9]+]] = OpFMul %float [[SUM]] [[ZERO]]
; CHECK: [[TWIN:%[0-9]+]] = OpSelect %float [[TRUE]] [[PRODUCT]] %float_5
; CHECK: OpFSub %float [[PRODUCT]] [[TWIN]]
; CHECK: OpUGreaterThan
; MODE: OpIsNan
define spir_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %x = load float, ptr addrspace(1) %in
  %sum = fadd float %x, 2.0
  %product = fmul float %sum, 0.0
  %difference = fsub float %product, %product
  %fast = fsub fast float %difference, %x
  %is_nan = fcmp uno float %fast, 0.0
  br i1 %is_nan, label %store, label %end
store:
  store float %x, ptr addrspace(1) %out
  br label %end
end:
  ret void
}
