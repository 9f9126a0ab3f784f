; A double is exchanged as its bits, or as itself on a driver that can.
; RUN: %check-case %s
; RUN: %check-case %s --api=opencl --skip-driver=intel --sprig=--no-quirk=double-exchange
target triple = "spirv64"

define spir_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  store atomic double 1.5, ptr addrspace(1) %out monotonic, align 8
  %old = atomicrmw xchg ptr addrspace(1) %out, double 2.25 monotonic
  %new = load atomic double, ptr addrspace(1) %out monotonic, align 8
  %difference = fsub double %new, %old
  %next = getelementptr double, ptr addrspace(1) %out, i32 1
  store double %difference, ptr addrspace(1) %next
  ret void
}
