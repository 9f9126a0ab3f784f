; 64 work-items meet a static variable at once. One initialises it, and all see the result.
; RUN: %check-run %s -- --global=64 zeros:i32:2 --print
; CHECK: k.0: 1 448
target triple = "spirv64"

@guard = internal addrspace(1) global i64 0, align 8
@value = internal addrspace(1) global i32 0

declare spir_func i32 @__cxa_guard_acquire(ptr addrspace(1))
declare spir_func void @__cxa_guard_release(ptr addrspace(1))

define spir_kernel void @k(ptr addrspace(1) %out) {
  %is_first = call spir_func i32 @__cxa_guard_acquire(ptr addrspace(1) @guard)
  %test = icmp ne i32 %is_first, 0
  br i1 %test, label %initialise, label %use
initialise:
  atomicrmw add ptr addrspace(1) %out, i32 1 monotonic
  store i32 7, ptr addrspace(1) @value
  call spir_func void @__cxa_guard_release(ptr addrspace(1) @guard)
  br label %use
use:
  %seen = load i32, ptr addrspace(1) @value
  %sum = getelementptr i32, ptr addrspace(1) %out, i32 1
  atomicrmw add ptr addrspace(1) %sum, i32 %seen monotonic
  ret void
}
