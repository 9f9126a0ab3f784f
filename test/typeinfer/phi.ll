; A phi and its incoming values have one type, wherever in the web it turns up.
; RUN: %opt -passes='print<sprig-types>' -disable-output %s 2>&1 | FileCheck %s --match-full-lines
; RUN: %sprig %s -o - | %spirv-dis | FileCheck %s --check-prefix=CASTS
target triple = "spirv64"

; CHECK-LABEL: @late:
; CHECK-NEXT: %start: i64, from an access through %last
; CHECK-NEXT: %cursor: i64, from an access through %last
; CHECK-NEXT: %next: i64, from an access through %last
; CASTS-LABEL: %late = OpFunction
; CASTS-NOT: OpBitcast
; CASTS: OpPtrAccessChain %_ptr_CrossWorkgroup_ulong %{{[0-9]+}} %ulong_2
define spir_kernel void @late(ptr addrspace(1) %start, i1 %more) {
entry:
  br label %loop
loop:
  %cursor = phi ptr addrspace(1) [ %start, %entry ], [ %next, %loop ]
  %next = getelementptr i8, ptr addrspace(1) %cursor, i64 16
  br i1 %more, label %loop, label %done
done:
  %last = phi ptr addrspace(1) [ %next, %loop ]
  store i64 0, ptr addrspace(1) %last
  ret void
}

; When they disagree the first wins, and the other is cast.
; CHECK-LABEL: @mixed:
; CHECK: %either: float, from the alloca %real
; CASTS-LABEL: %mixed = OpFunction
; CASTS: %[[WHOLE:[0-9]+]] = OpVariable %_ptr_Function_uint
; CASTS-NEXT: %[[CAST:[0-9]+]] = OpBitcast %_ptr_Function_float %[[WHOLE]]
; CASTS: OpPhi %_ptr_Function_float %{{[0-9]+}} %{{[0-9]+}} %[[CAST]]
define spir_kernel void @mixed(i32 %n) {
entry:
  %c = icmp eq i32 %n, 0
  %real = alloca float
  %whole = alloca i32
  br i1 %c, label %other, label %join
other:
  br label %join
join:
  %either = phi ptr [ %real, %entry ], [ %whole, %other ]
  store float 1.0, ptr %either
  ret void
}
