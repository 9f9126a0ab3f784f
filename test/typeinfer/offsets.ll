; Byte offsets become typed access chains when they land on a member.
; RUN: %opt -passes='print<sprig-types>' -disable-output %s 2>&1 | FileCheck %s --match-full-lines
; RUN: %sprig %s -o - | %spirv-dis | FileCheck %s --check-prefix=CHAIN
target triple = "spirv64"
%record = type { i64, [3 x i16], ptr addrspace(1) }

; CHECK: %record member 2: double, from an access through %held in @members
; CHECK-LABEL: @members:
; CHECK: %array: [3 x i16], from the member at the offset %array
; CHECK-NEXT: %third: i16, from an access through %third
; CHAIN-LABEL: %members = OpFunction
; CHAIN: %[[R:[0-9]+]] = OpVariable
; CHAIN-NEXT: OpInBoundsAccessChain %_ptr_Function__arr_ushort_uint_3 %[[R]] %uint_1
; CHAIN-NEXT: OpInBoundsAccessChain %_ptr_Function_ushort %[[R]] %uint_1 %uint_2
; CHAIN-NOT: OpBitcast
define spir_kernel void @members() {
  %r = alloca %record
  %array = getelementptr inbounds i8, ptr %r, i64 8
  %third = getelementptr inbounds i8, ptr %r, i64 12
  store i16 1, ptr %third
  %holder = getelementptr inbounds i8, ptr %r, i64 16
  %held = load ptr addrspace(1), ptr %holder
  store double 1.0, ptr addrspace(1) %held
  ret void
}

; The use of an offset types its base. A scaled index and a negative offset count whole elements.
; CHECK-LABEL: @scaled:
; CHECK-NEXT: %base: float, from the use of the offset %row
; CHAIN-LABEL: %scaled = OpFunction
; CHAIN-NOT: OpBitcast
; CHAIN: %[[INDEX:[0-9]+]] = OpIMul %ulong %i %ulong_4
; CHAIN-NEXT: %[[ROW:[0-9]+]] = OpPtrAccessChain %_ptr_CrossWorkgroup_float %base %[[INDEX]]
; CHAIN-NEXT: OpPtrAccessChain %_ptr_CrossWorkgroup_float %[[ROW]] %ulong_18446744073709551614
define spir_kernel void @scaled(ptr addrspace(1) %base, i64 %i) {
  %bytes = shl i64 %i, 4
  %row = getelementptr i8, ptr addrspace(1) %base, i64 %bytes
  %before = getelementptr i8, ptr addrspace(1) %row, i64 -8
  store float 1.0, ptr addrspace(1) %before
  ret void
}

; Each value is cast to each type once, right after its definition.
; CHAIN-LABEL: %punned = OpFunction
; CHAIN: OpLabel
; CHAIN-NEXT: OpBitcast %_ptr_CrossWorkgroup_ushort %p
; CHAIN-NOT: OpBitcast
define spir_kernel void @punned(ptr addrspace(1) %p, i32 %n) {
  store i64 0, ptr addrspace(1) %p
  %c = icmp eq i32 %n, 0
  br i1 %c, label %left, label %right
left:
  store i16 1, ptr addrspace(1) %p
  ret void
right:
  %q = getelementptr i8, ptr addrspace(1) %p, i64 2
  store i16 2, ptr addrspace(1) %q
  store i16 3, ptr addrspace(1) %p
  ret void
}
