target triple = "spirv64"

define spir_kernel void @k(ptr addrspace(1) %in) {
  %target = load ptr, ptr addrspace(1) %in
  indirectbr ptr %target, [label %done]
done:
  ret void
}
