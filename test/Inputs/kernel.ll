target triple = "spirv64"

define spir_func i32 @exported(i32 %x) {
  %y = add i32 %x, 1
  ret i32 %y
}

define spir_kernel void @k(ptr addrspace(1) %out) {
  store i32 42, ptr addrspace(1) %out
  ret void
}
