; In a group of one, Debian 12's lavapipe runs the first loop for idle work-items too, which load
; zeros and never leave it. That must not cut the second loop short.
; RUN: %check-case %s --api=vulkan
; RUN: %check-case %s --api=vulkan --group-size=3
target triple = "spirv64-unknown-unknown"

define spir_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
entry:
  br label %search
search:
  %i = phi i32 [ 0, %entry ], [ %next, %search ]
  %next = add i32 %i, 1
  %at = getelementptr i8, ptr addrspace(1) %in, i32 %i
  %byte = load i8, ptr addrspace(1) %at
  %found = icmp ugt i8 %byte, 100
  br i1 %found, label %count, label %search
count:
  %j = phi i32 [ 0, %search ], [ %after, %count ]
  %after = add i32 %j, 1
  %more = icmp ult i32 %after, %next
  %slot = getelementptr i8, ptr addrspace(1) %out, i32 %j
  store i8 1, ptr addrspace(1) %slot
  br i1 %more, label %count, label %done
done:
  ret void
}
