; NVVM's intrinsics and annotations that later LLVMs upgrade, and LLVM 19 does not.
; RUN: %check-run %s -- --kernel=k --global=1 buffer:i32:7,0,0,0,0,0,0,0 --print i32:-2147483647
; RUN: %sprig %s -o - | %spirv-dis | FileCheck %s --check-prefix=SIZE

; CHECK: k.0: 0 7 7 6 1065353216 -1073741824 1 2
; SIZE: OpExecutionMode %sized LocalSize 4 1 2

target triple = "nvptx64-nvidia-cuda"

define void @k(ptr %out, i32 %x) {
  %out1 = getelementptr i32, ptr %out, i64 1
  %out2 = getelementptr i32, ptr %out, i64 2
  %out3 = getelementptr i32, ptr %out, i64 3
  %out4 = getelementptr i32, ptr %out, i64 4
  %out5 = getelementptr i32, ptr %out, i64 5
  %out6 = getelementptr i32, ptr %out, i64 6
  %old = call i32 @llvm.nvvm.atomic.load.inc.32.p0(ptr %out, i32 7)
  store i32 %old, ptr %out1
  call i32 @llvm.nvvm.atomic.load.dec.32.p0(ptr %out2, i32 7)
  call void @llvm.nvvm.barrier.n(i32 0)
  %turned = call i32 @llvm.nvvm.rotate.b32(i32 %x, i32 2)
  store i32 %turned, ptr %out3
  %bits = call i32 @llvm.nvvm.bitcast.f2i(float 1.0)
  store i32 %bits, ptr %out4
  %wide = zext i32 %x to i64
  %right = call i64 @llvm.nvvm.rotate.right.b64(i64 %wide, i32 33)
  %half = trunc i64 %right to i32
  %third = lshr i64 %right, 32
  %high = trunc i64 %third to i32
  %both = or i32 %half, %high
  store i32 %both, ptr %out5
  %swapped = call i64 @llvm.nvvm.swap.lo.hi.b64(i64 4294967298)
  store i64 %swapped, ptr %out6
  ret void
}

define void @sized() {
  ret void
}

declare i32 @llvm.nvvm.atomic.load.inc.32.p0(ptr, i32)
declare i32 @llvm.nvvm.atomic.load.dec.32.p0(ptr, i32)
declare void @llvm.nvvm.barrier.n(i32)
declare i32 @llvm.nvvm.rotate.b32(i32, i32)
declare i32 @llvm.nvvm.bitcast.f2i(float)
declare i64 @llvm.nvvm.rotate.right.b64(i64, i32)
declare i64 @llvm.nvvm.swap.lo.hi.b64(i64)

!nvvm.annotations = !{!0, !1, !2}
!0 = !{ptr @k, !"kernel", i32 1}
!1 = !{ptr @sized, !"kernel", i32 1, !"reqntidx", i32 4}
!2 = !{ptr @sized, !"reqntidz", i32 2}
