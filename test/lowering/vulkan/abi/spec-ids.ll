; The work-group size does not take a specialization id that the module uses itself.
; RUN: %check-run %s --api=vulkan -- --global=3 --local=3 --spec=1:i32:40 zeros:i32:1 --print
; CHECK: k.0: 43
target triple = "spirv32-unknown-unknown"

declare i32 @_Z20__spirv_SpecConstantii(i32, i32)
declare i32 @_Z14get_local_sizej(i32)

define spir_kernel void @k(ptr addrspace(1) %out) {
  %own = call i32 @_Z20__spirv_SpecConstantii(i32 1, i32 1)
  %size = call i32 @_Z14get_local_sizej(i32 0)
  %sum = add i32 %own, %size
  store i32 %sum, ptr addrspace(1) %out
  ret void
}
