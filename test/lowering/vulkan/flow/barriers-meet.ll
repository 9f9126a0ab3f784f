; Work-items take different numbers of steps between barriers, in cycles whose iterations do not
; line up. Each @trade hands a value to the neighbour, which is wrong unless everybody is there.
; OpenCL itself promises less, and PoCL gives less.
; REQUIRES: vulkan
; RUN: %check-case %s --group-size=16 --api=vulkan
target triple = "spirv64-unknown-unknown"

@tile = internal addrspace(3) global [16 x i32] undef, align 4

define internal spir_func i32 @trade(i32 %value) noinline {
  %id = call spir_func i64 @_Z12get_local_idj(i32 0)
  %own = getelementptr i32, ptr addrspace(3) @tile, i64 %id
  store i32 %value, ptr addrspace(3) %own
  call spir_func void @_Z7barrierj(i32 1)
  %neighbour = xor i64 %id, 9
  %other = getelementptr i32, ptr addrspace(3) @tile, i64 %neighbour
  %got = load i32, ptr addrspace(3) %other
  call spir_func void @_Z7barrierj(i32 1)
  ret i32 %got
}

; Two nested loops that share their header.
define internal spir_func i32 @shared_header(i32 %start) {
entry:
  br label %head
head:
  %x = phi i32 [ %start, %entry ], [ %stepped, %head ], [ %traded, %meet ]
  %round = phi i32 [ 0, %entry ], [ %round, %head ], [ %next, %meet ]
  %scaled = mul i32 %x, 1664525
  %stepped = add i32 %scaled, 12345
  %again = icmp ugt i32 %stepped, 1000000000
  br i1 %again, label %head, label %meet
meet:
  %traded = call spir_func i32 @trade(i32 %stepped)
  %next = add i32 %round, 1
  %more = icmp ult i32 %next, 3
  br i1 %more, label %head, label %end
end:
  ret i32 %traded
}

; Some enter at the barrier, and some go round by the other block first.
define internal spir_func i32 @two_entries(i32 %start) {
entry:
  %negative = icmp slt i32 %start, 0
  br i1 %negative, label %detour, label %meet
detour:
  %y = phi i32 [ %start, %entry ], [ %traded, %choose ]
  %kept = phi i32 [ 0, %entry ], [ %next, %choose ]
  %stepped = mul i32 %y, 22695477
  br label %meet
meet:
  %x = phi i32 [ %start, %entry ], [ %stepped, %detour ], [ %traded, %choose ]
  %round = phi i32 [ 0, %entry ], [ %kept, %detour ], [ %next, %choose ]
  %traded = call spir_func i32 @trade(i32 %x)
  %next = add i32 %round, 1
  %more = icmp ult i32 %next, 3
  br i1 %more, label %choose, label %end
choose:
  %odd = trunc i32 %traded to i1
  br i1 %odd, label %detour, label %meet
end:
  ret i32 %traded
}

; The barrier is on a short way out of a loop, and all leave by it, in different iterations.
define internal spir_func i32 @on_the_way_out(i32 %start) {
entry:
  br label %head
head:
  %x = phi i32 [ %start, %entry ], [ %stepped, %latch ]
  %scaled = mul i32 %x, 1664525
  %stepped = add i32 %scaled, 12345
  %small = icmp ult i32 %stepped, 1000000000
  br i1 %small, label %meet, label %latch
latch:
  %never = icmp eq i32 %stepped, -1
  br i1 %never, label %end, label %head
meet:
  %traded = call spir_func i32 @trade(i32 %stepped)
  br label %end
end:
  %result = phi i32 [ 0, %latch ], [ %traded, %meet ]
  ret i32 %result
}

define spir_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %id = call spir_func i64 @_Z12get_local_idj(i32 0)
  %from = getelementptr i32, ptr addrspace(1) %in, i64 %id
  %seed = load i32, ptr addrspace(1) %from
  %a = call spir_func i32 @shared_header(i32 %seed)
  %b = call spir_func i32 @two_entries(i32 %a)
  %c = call spir_func i32 @on_the_way_out(i32 %b)
  %to = getelementptr i32, ptr addrspace(1) %out, i64 %id
  store i32 %c, ptr addrspace(1) %to
  ret void
}

declare spir_func i64 @_Z12get_local_idj(i32)
declare spir_func void @_Z7barrierj(i32) convergent
