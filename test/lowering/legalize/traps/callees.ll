; A trap stops the work-item at any depth: in a noreturn helper, in a loop, behind a pointer, and in
; an export that has a result in memory.
; RUN: %check-case %s --group-size=16 --sprig=--verify-each
; RUN: %check-case %s --group-size=16 --sprig=--spirv-ext=+all
; RUN: %sprig %s -S -o - | FileCheck %s
; CHECK: LinkageAttributes "pair_of" Export
target triple = "spirv64"

@checks = internal addrspace(1) constant [2 x ptr] [ptr @not_five, ptr @same]

define internal spir_func void @out_of_range() noinline noreturn {
  call void @llvm.trap()
  unreachable
}

define internal spir_func i32 @not_five(i32 returned %x) {
  %bad = icmp eq i32 %x, 5
  br i1 %bad, label %stop, label %good
stop:
  call void @llvm.ubsantrap(i8 1)
  br label %good
good:
  ret i32 %x
}

define internal spir_func i32 @same(i32 %x) {
  ret i32 %x
}

define spir_func void @pair_of(ptr sret([2 x i32]) %pair, i32 %x) {
  %bad = icmp eq i32 %x, 2
  br i1 %bad, label %stop, label %good
stop:
  call spir_func void @out_of_range()
  unreachable
good:
  store i32 %x, ptr %pair
  ret void
}

; Without the trap this would not end for 9.
define internal spir_func ptr addrspace(1) @count(ptr addrspace(1) %at, i32 %x) {
entry:
  br label %loop
loop:
  %n = phi i32 [0, %entry], [%next, %good]
  %bad = icmp eq i32 %n, 3
  br i1 %bad, label %stop, label %good
stop:
  call spir_func void @out_of_range()
  unreachable
good:
  atomicrmw add ptr addrspace(1) %at, i32 16 monotonic
  %next = add i32 %n, 1
  %again = icmp eq i32 %x, 9
  br i1 %again, label %loop, label %end
end:
  ret ptr addrspace(1) %at
}

define spir_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %pair = alloca [2 x i32]
  %id = call spir_func i64 @_Z13get_global_idj(i32 0)
  %x = trunc i64 %id to i32
  %own = getelementptr i32, ptr addrspace(1) %out, i64 %id
  store i32 1, ptr addrspace(1) %own
  call spir_func void @pair_of(ptr sret([2 x i32]) %pair, i32 %x)
  store i32 2, ptr addrspace(1) %own
  %which = lshr i64 %id, 3
  %entry = getelementptr ptr, ptr addrspace(1) @checks, i64 %which
  %check = load ptr, ptr addrspace(1) %entry
  %y = load i32, ptr %pair
  %z = call spir_func i32 %check(i32 %y)
  store i32 3, ptr addrspace(1) %own
  %again = call spir_func ptr addrspace(1) @count(ptr addrspace(1) %own, i32 %z)
  atomicrmw add ptr addrspace(1) %again, i32 256 monotonic
  ret void
}

declare spir_func i64 @_Z13get_global_idj(i32)
