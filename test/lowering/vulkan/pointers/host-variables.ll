; Variables that the host sets stay in a buffer, even when no kernel writes them.
; RUN: %check-run %s --api=vulkan -- --variable=scale:i32:2,3 --variable=bias:i32:100 \
; RUN:   zeros:i32:1 --print i32:1
; CHECK: k.0: 121
; RUN: %sprig --target=vulkan %s --reflect=- -o %t.spv | FileCheck %s --check-prefix=JSON
; JSON: {"kind": "variables", "set": 1, "binding": 0, "data": "{{0{32}07000000}}
; JSON: "variables": [
; JSON-NEXT: {"kind": "variable", "name": "scale", "offset": 0, "size": 12},
; JSON-NEXT: {"kind": "variable", "name": "bias", "offset": 12, "size": 4},
; JSON-NEXT: {"kind": "variable", "name": "count", "offset": 16, "size": 4}]
target triple = "spirv64"

@scale = addrspace(2) externally_initialized constant [3 x i32] zeroinitializer, align 4
@bias = addrspace(1) externally_initialized global i32 0
@count = addrspace(1) global i32 7

define spir_kernel void @k(ptr addrspace(1) %out, i32 %i) {
  %p = getelementptr i32, ptr addrspace(2) @scale, i32 %i
  %scale = load i32, ptr addrspace(2) %p
  %bias = load i32, ptr addrspace(1) @bias
  %count = load i32, ptr addrspace(1) @count
  %product = mul i32 %scale, %count
  %sum = add i32 %product, %bias
  store i32 %sum, ptr addrspace(1) %out
  ret void
}
