; RUN: %check-case %s
; An inner array pulled out of a by-value struct parameter, modified and put back.
target triple = "spirv64-unknown-unknown"

%rec = type { i32, [3 x i32] }

define internal spir_func %rec @poke(%rec %r, i32 %v) noinline {
  %inner = extractvalue %rec %r, 1
  %changed = insertvalue [3 x i32] %inner, i32 %v, 1
  %whole = insertvalue %rec %r, [3 x i32] %changed, 1
  ret %rec %whole
}

define spir_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %r = load %rec, ptr addrspace(1) %in, align 4
  %v.addr = getelementptr i8, ptr addrspace(1) %in, i64 40
  %v = load i32, ptr addrspace(1) %v.addr, align 4
  %n = call spir_func %rec @poke(%rec %r, i32 %v)
  store %rec %n, ptr addrspace(1) %out, align 4
  ret void
}
