; A function's address has the function's own type, whatever its callers point at.
; RUN: %sprig %s --spirv-ext=+SPV_INTEL_function_pointers -o %t.spv
target triple = "spir64"

@table = addrspace(1) global ptr @set

define spir_func void @set(ptr addrspace(1) %p) {
  store i32 1, ptr addrspace(1) %p
  ret void
}

define spir_kernel void @k(ptr addrspace(1) %p) {
  store float 0.0, ptr addrspace(1) %p
  %f = load ptr, ptr addrspace(1) @table
  call spir_func void %f(ptr addrspace(1) %p)
  ret void
}
