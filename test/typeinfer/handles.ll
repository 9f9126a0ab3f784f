; Before LLVM 17, images, samplers and events were pointers. They are found through memory, phis,
; structs and calls, exported ones included.
; RUN: %sprig %s -o - | %spirv-dis | FileCheck %s
target triple = "spir64"
%events = type { ptr, i32 }

; CHECK-DAG: %[[IMAGE:[0-9]+]] = OpTypeImage %void 2D 0 0 0 0 Unknown ReadOnly
; CHECK-DAG: %[[EVENT:.*]] = OpTypeEvent
; CHECK-LABEL: %texel = OpFunction
; CHECK-NEXT: OpFunctionParameter %[[IMAGE]]
; CHECK: OpImageSampleExplicitLod
define spir_func <4 x float> @texel(ptr addrspace(1) %image) {
  %slot = alloca ptr addrspace(1)
  store ptr addrspace(1) %image, ptr %slot
  %again = load ptr addrspace(1), ptr %slot
  %sampler = call spir_func ptr addrspace(2) @__translate_sampler_initializer(i32 16)
  %v = call spir_func <4 x float> @_Z11read_imagef14ocl_image2d_ro11ocl_samplerDv2_i(ptr addrspace(1) %again, ptr addrspace(2) %sampler, <2 x i32> zeroinitializer)
  ret <4 x float> %v
}

; CHECK-LABEL: %k = OpFunction
; CHECK-NEXT: OpFunctionParameter %[[IMAGE]]
; CHECK: OpPhi %[[EVENT]]
; CHECK: OpGroupWaitEvents
define spir_kernel void @k(ptr addrspace(1) %image, ptr addrspace(1) %from, ptr addrspace(3) %to, i1 %c) {
entry:
  %list = alloca %events
  call spir_func <4 x float> @texel(ptr addrspace(1) %image)
  br i1 %c, label %copy, label %wait
copy:
  %started = call spir_func ptr @_Z21async_work_group_copyPU3AS3fPU3AS1Kfm9ocl_event(ptr addrspace(3) %to, ptr addrspace(1) %from, i64 4, ptr null)
  br label %wait
wait:
  %event = phi ptr [ null, %entry ], [ %started, %copy ]
  store ptr %event, ptr %list
  call spir_func void @_Z17wait_group_eventsiP9ocl_event(i32 1, ptr %list)
  ret void
}
declare spir_func ptr addrspace(2) @__translate_sampler_initializer(i32)
declare spir_func <4 x float> @_Z11read_imagef14ocl_image2d_ro11ocl_samplerDv2_i(ptr addrspace(1), ptr addrspace(2), <2 x i32>)
declare spir_func ptr @_Z21async_work_group_copyPU3AS3fPU3AS1Kfm9ocl_event(ptr addrspace(3), ptr addrspace(1), i64, ptr)
declare spir_func void @_Z17wait_group_eventsiP9ocl_event(i32, ptr)
