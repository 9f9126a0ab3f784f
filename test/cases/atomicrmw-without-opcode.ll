; RUN: %check-case %s
; Atomic nand, wrapping increment and wrapping decrement, which SPIR-V has no instruction for.
target triple = "spirv64-unknown-unknown"

define spir_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %a = load i32, ptr addrspace(1) %in, align 4
  %b.addr = getelementptr i8, ptr addrspace(1) %in, i64 4
  %b = load i32, ptr addrspace(1) %b.addr, align 4
  store i32 %a, ptr addrspace(1) %out, align 4
  %r0 = atomicrmw nand ptr addrspace(1) %out, i32 %b monotonic, align 4
  %r1 = atomicrmw uinc_wrap ptr addrspace(1) %out, i32 %b monotonic, align 4
  %r2 = atomicrmw udec_wrap ptr addrspace(1) %out, i32 %a monotonic, align 4
  %out.1 = getelementptr i8, ptr addrspace(1) %out, i64 4
  store i32 %r0, ptr addrspace(1) %out.1, align 4
  %out.2 = getelementptr i8, ptr addrspace(1) %out, i64 8
  store i32 %r1, ptr addrspace(1) %out.2, align 4
  %out.3 = getelementptr i8, ptr addrspace(1) %out, i64 12
  store i32 %r2, ptr addrspace(1) %out.3, align 4
  ret void
}
