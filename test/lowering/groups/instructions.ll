; SPIR-V's spelling, with a vector, a vector of ids and a bool.
; RUN: %check-run %s --api=vulkan -- --global=2,2 --local=2,2 zeros:i32:16 --print
; CHECK: k.0: 1 2 1 1 2 2 1 1 6 2 1 1 24 2 1 1
target triple = "spirv64-unknown-unknown"

define spir_kernel void @k(ptr addrspace(1) %out) {
  %index = call spir_func i32 @__spirv_BuiltInLocalInvocationIndex()
  %next = add i32 %index, 1
  %pair = insertelement <2 x i32> <i32 0, i32 1>, i32 %next, i32 0
  %products = call spir_func <2 x i32> @__spirv_GroupIMulKHR(i32 2, i32 1, <2 x i32> %pair)
  %third = call spir_func i32 @__spirv_GroupBroadcast(i32 2, i32 %index, <2 x i64> <i64 0, i64 1>)
  %is_last = icmp eq i32 %index, 3
  %any = call spir_func i1 @__spirv_GroupAny(i32 2, i1 %is_last)
  %one = zext i1 %any to i32
  %a = shufflevector <2 x i32> %products, <2 x i32> poison, <4 x i32> <i32 0, i32 0, i32 0, i32 1>
  %b = insertelement <4 x i32> %a, i32 %third, i32 1
  %c = insertelement <4 x i32> %b, i32 %one, i32 2
  %place = getelementptr <4 x i32>, ptr addrspace(1) %out, i32 %index
  store <4 x i32> %c, ptr addrspace(1) %place
  ret void
}

declare spir_func i32 @__spirv_BuiltInLocalInvocationIndex()
declare spir_func <2 x i32> @__spirv_GroupIMulKHR(i32, i32, <2 x i32>)
declare spir_func i32 @__spirv_GroupBroadcast(i32, i32, <2 x i64>)
declare spir_func i1 @__spirv_GroupAny(i32, i1)
