; LLVM folds two casts through the generic space into one, here in a branch that does not run.
; RUN: %check-run --api=opencl %s -- zeros:i32:1 --print i32:0
; CHECK: k.0: 2
; RUN: sed 's/addrspace(3)/addrspace(2)/; s/store i32 1, /load i32, /' %s | not %sprig - 2>&1 | grep disjoint
target triple = "spir64"

define spir_kernel void @k(ptr addrspace(1) %out, i32 %is_local) {
  %test = icmp ne i32 %is_local, 0
  br i1 %test, label %local, label %global
local:
  %cast = addrspacecast ptr addrspace(1) %out to ptr addrspace(3)
  store i32 1, ptr addrspace(3) %cast
  ret void
global:
  store i32 2, ptr addrspace(1) %out
  ret void
}
