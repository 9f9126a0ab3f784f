; Drivers that read with llvm-spirv take more stack for each OpCompositeConstruct of a struct.
; RUN: %sprig -S %s -o - | not grep OpCompositeConstruct
; RUN: %check-run %s --api=opencl -- zeros:i32:1 --print
; CHECK: k.0: 1000
target triple = "spirv64"

define spir_kernel void @k(ptr addrspace(1) %counter) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add i32 %i, 1
  %pair = cmpxchg ptr addrspace(1) %counter, i32 %i, i32 %next monotonic monotonic
  %exchanged = extractvalue { i32, i1 } %pair, 1
  %is_short = icmp ult i32 %next, 1000
  %again = and i1 %exchanged, %is_short
  br i1 %again, label %loop, label %done
done:
  ret void
}
