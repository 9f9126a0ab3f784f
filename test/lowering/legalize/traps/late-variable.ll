; A variable that follows a call which may trap still ends up in the first block.
; RUN: %check-case %s --group-size=4 --sprig=--verify-each
target triple = "spirv64"

define internal spir_func i32 @checked(i32 %x) noinline {
  %bad = icmp eq i32 %x, 2
  br i1 %bad, label %stop, label %fine
stop:
  call void @llvm.trap()
  unreachable
fine:
  ret i32 %x
}

define spir_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call spir_func i64 @_Z13get_global_idj(i32 0)
  %narrow = trunc i64 %id to i32
  %x = call spir_func i32 @checked(i32 %narrow)
  %table = alloca [2 x i32]
  store [2 x i32] [i32 7, i32 9], ptr %table
  %odd = and i32 %x, 1
  %from = getelementptr i32, ptr %table, i32 %odd
  %value = load i32, ptr %from
  %to = getelementptr i32, ptr addrspace(1) %out, i64 %id
  store i32 %value, ptr addrspace(1) %to
  ret void
}

declare spir_func i64 @_Z13get_global_idj(i32)
