; RUN: %check-case %s
; Functions that return an aggregate taken straight from a load or from another call's member.
target triple = "spirv64-unknown-unknown"

%box = type { [2 x i32], i64 }

define internal spir_func %box @fetch(ptr addrspace(1) %p) noinline {
  %b = load %box, ptr addrspace(1) %p, align 8
  ret %box %b
}

define internal spir_func [2 x i32] @front(ptr addrspace(1) %p) noinline {
  %b = call spir_func %box @fetch(ptr addrspace(1) %p)
  %f = extractvalue %box %b, 0
  ret [2 x i32] %f
}

define spir_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %f = call spir_func [2 x i32] @front(ptr addrspace(1) %in)
  %x = extractvalue [2 x i32] %f, 1
  store i32 %x, ptr addrspace(1) %out, align 4
  ret void
}
