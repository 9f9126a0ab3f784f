"""Prints a case whose switch is too long for SPIR-V, and that takes values from all over it."""

COUNT = 40_000
TARGETS = ("a", "b", "next")
cases = " ".join(f"i32 {i}, label %{TARGETS[i % 3]}" for i in range(COUNT))
direct = ", [7, %loop]" * (COUNT // 3 + 1)
print(f"""target triple = "spirv64"
define spir_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {{
entry:
  br label %loop
loop:
  %i = phi i32 [0, %entry], [%after, %next]
  %x = mul i32 %i, 701
  switch i32 %x, label %next [{cases}]
a:
  br label %next
b:
  br label %next
next:
  %v = phi i32 [%x, %a], [%i, %b]{direct}
  %at = getelementptr i32, ptr addrspace(1) %out, i32 %i
  store i32 %v, ptr addrspace(1) %at
  %after = add i32 %i, 1
  %more = icmp ult i32 %after, 64
  br i1 %more, label %loop, label %end
end:
  ret void
}}""")
