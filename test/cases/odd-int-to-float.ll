; RUN: %check-case %s
; Signed and unsigned conversion to float of an i12 whose sum has wrapped.
target triple = "spirv64-unknown-unknown"

define spir_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %x.addr = getelementptr i8, ptr addrspace(1) %in, i64 2
  %x = load i16, ptr addrspace(1) %x.addr, align 2
  %a = trunc i16 %x to i12
  %b = add i12 %a, -100
  %s = sitofp i12 %b to float
  %u = uitofp i12 %b to float
  store float %s, ptr addrspace(1) %out, align 4
  %out.1 = getelementptr i8, ptr addrspace(1) %out, i64 4
  store float %u, ptr addrspace(1) %out.1, align 4
  ret void
}
