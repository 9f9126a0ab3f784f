; A pointer that is made from the address of another keeps its root, unless the number that is added
; may hold an address too.
; RUN: %sprig --target=vulkan %s --kernel=near --lacks=shaderInt64 -S -o - --reflect=%t.json \
; RUN:   | not grep OpSwitch
; RUN: not grep buffer_identity %t.json
; RUN: %check-run %s --api=vulkan -- \
; RUN:   --kernel=near zeros:u32:5 --print iota:u32:16 u32:3 \
; RUN:   --kernel=distance zeros:u32:2 --print buffer:u32:5 buffer:u32:6 \
; RUN:   --kernel=tagged zeros:u32:1 --print buffer:u32:5 u32:9
target triple = "spirv64"

; CHECK: near.0: 1 3 2 4 7
define spir_kernel void @near(ptr addrspace(1) %out, ptr addrspace(1) %in, i32 %n) {
  %out.address = ptrtoint ptr addrspace(1) %out to i64
  %to = inttoptr i64 %out.address to ptr addrspace(4)
  %generic = addrspacecast ptr addrspace(1) %in to ptr addrspace(4)
  %address = ptrtoint ptr addrspace(4) %generic to i64

  %second = add i64 4, %address
  %p0 = inttoptr i64 %second to ptr addrspace(1)
  %v0 = load i32, ptr addrspace(1) %p0
  store i32 %v0, ptr addrspace(4) %to

  %wide = zext i32 %n to i64
  %bytes = shl i64 %wide, 2
  %nth = add i64 %address, %bytes
  %p1 = inttoptr i64 %nth to ptr addrspace(4)
  %v1 = load i32, ptr addrspace(4) %p1
  call spir_func void @put(ptr addrspace(4) %to, i32 1, i32 %v1)

  %before = sub i64 %nth, 4
  %p2 = inttoptr i64 %before to ptr addrspace(1)
  %v2 = load i32, ptr addrspace(1) %p2
  call spir_func void @put(ptr addrspace(4) %to, i32 2, i32 %v2)

  %padded = add i64 %nth, 15
  %rounded = and i64 %padded, -16
  %p3 = inttoptr i64 %rounded to ptr addrspace(1)
  %v3 = load i32, ptr addrspace(1) %p3
  call spir_func void @put(ptr addrspace(4) %to, i32 3, i32 %v3)

  %last = or disjoint i64 %rounded, 12
  %p4 = inttoptr i64 %last to ptr addrspace(1)
  %v4 = load i32, ptr addrspace(1) %p4
  call spir_func void @put(ptr addrspace(4) %to, i32 4, i32 %v4)
  ret void
}

define internal spir_func void @put(ptr addrspace(4) %to, i32 %index, i32 %value) {
  %p = getelementptr i32, ptr addrspace(4) %to, i32 %index
  store i32 %value, ptr addrspace(4) %p
  ret void
}

; CHECK: distance.0: 6 6
define spir_kernel void @distance(ptr addrspace(1) %out, ptr addrspace(1) %a, ptr addrspace(1) %b) {
  %from = ptrtoint ptr addrspace(1) %a to i64
  %to = ptrtoint ptr addrspace(1) %b to i64
  %distance = sub i64 %to, %from
  %sum = add i64 %from, %distance
  %p = inttoptr i64 %sum to ptr addrspace(1)
  %v = load i32, ptr addrspace(1) %p
  store i32 %v, ptr addrspace(1) %out
  %w = call spir_func i32 @load_after(ptr addrspace(1) %a, i64 %distance)
  %next = getelementptr i32, ptr addrspace(1) %out, i32 1
  store i32 %w, ptr addrspace(1) %next
  ret void
}

define internal spir_func i32 @load_after(ptr addrspace(1) %a, i64 %distance) {
  %from = ptrtoint ptr addrspace(1) %a to i64
  %sum = add i64 %from, %distance
  %p = inttoptr i64 %sum to ptr addrspace(1)
  %v = load i32, ptr addrspace(1) %p
  ret i32 %v
}

; CHECK: tagged.0: 9
define spir_kernel void @tagged(ptr addrspace(1) %out, ptr addrspace(1) %in, i32 %tag) {
  %address = ptrtoint ptr addrspace(1) %in to i64
  %wide = zext i32 %tag to i64
  %high = shl i64 %wide, 48
  %sum = add i64 %address, %high
  %p = inttoptr i64 %sum to ptr addrspace(1)
  %again = ptrtoint ptr addrspace(1) %p to i64
  %distance = sub i64 %again, %address
  %low = lshr i64 %distance, 48
  %result = trunc i64 %low to i32
  store i32 %result, ptr addrspace(1) %out
  ret void
}
