; A hint that the module cannot have is dropped.
; RUN: %sprig-unchecked %s --spirv-max-version=1.2 -o %t.spv && %S/../harness/validate %t.spv
; RUN: spirv-dis %t.spv | FileCheck %s --check-prefix=CORE --implicit-check-not='{{INTEL|ALTERA|Wrap|NoContraction|Restrict}}'
; CORE: OpExecutionModeId %k LocalSizeHintId
; CORE: ContractionOff
; CORE: FPFastMathMode NotNaN{{$}}
; RUN: %sprig %s --target=vulkan -o %t.spv

; A pointer has a cache hint for each level, and no other use of its address has them. The
; extension allows that, but spirv-val takes only one decoration of a kind.
; RUN: %sprig-unchecked %s --spirv-ext=+SPV_INTEL_cache_controls -o %t.spv
; RUN: %if recent-spirv-headers && recent-spirv-tools %{ spirv-dis %t.spv | FileCheck %s %}
; CHECK: OpDecorate [[FIRST:%[0-9]+]] CacheControlLoadINTEL 0 CachedINTEL
; CHECK-NEXT: OpDecorate [[FIRST]] CacheControlLoadINTEL 1 UncachedINTEL
; CHECK: OpDecorate [[SECOND:%[0-9]+]] CacheControlStoreINTEL 0 WriteBackINTEL
; CHECK: [[FIRST]] = OpPtrAccessChain {{.*}} %p %uint_0
; CHECK: OpLoad %float [[FIRST]]
; CHECK: [[SECOND]] = OpPtrAccessChain {{.*}} %p %uint_0
; CHECK: OpStore [[SECOND]]
; RUN: %if intel %{ %on-intel %sprig-run %t.spv buffer:f32:1.5 --print i32:0 | grep 'k.0: 3$' %}

; An extension that has been renamed goes by either name.
; RUN: %sprig %s --spirv-ext=-all,+SPV_INTEL_fpga_memory_attributes -S -o - | grep 'OpDecorate.* Register'
target triple = "spir64"

define spir_kernel void @k(ptr addrspace(1) %p, i32 %n) !spirv.ParameterDecorations !{!{}, !{!{i32 19}}} {
  %slot = alloca i32, !spirv.Decorations !{!{i32 5825}}
  %same = getelementptr float, ptr addrspace(1) %p, i64 0, !spirv.Decorations !{!{i32 6442, i32 0, i32 1}, !{i32 6442, i32 1, i32 0}}
  %x = load float, ptr addrspace(1) %same
  %twice = fadd contract float %x, %x, !spirv.Decorations !{!{i32 42}, !{i32 40, i32 u0x60001}}
  store float %twice, ptr addrspace(1) %p, !spirv.DecorationCacheControlINTEL !{!{i32 6443, i32 0, i32 2, i32 1}}
  %next = add i32 %n, 1, !spirv.Decorations !{!{i32 4469}}
  store i32 %next, ptr %slot
  ret void
}

!spirv.ExecutionMode = !{!0, !1, !2, !3}
!0 = !{ptr @k, i32 5894, i32 1}             ; MaxWorkDimINTEL
!1 = !{ptr @k, i32 6461, i32 128}           ; MaximumRegistersINTEL
!2 = !{ptr @k, i32 6028, float poison, i32 0} ; FPFastMathDefault
!3 = !{ptr @k, i32 39, i32 1, i32 1, i32 1} ; LocalSizeHintId
