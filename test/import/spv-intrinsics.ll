; The arithmetic among the intrinsics of LLVM's SPIR-V back end.
; REQUIRES: llvm-22
; RUN: %check-run %s -- zeros:f32:8 --print zeros:i32:5 --print buffer:f32:1,2,0,0.25 i32:-7
; CHECK: k.0: 14 1 0.25 1.25 0 0.15625 0.25 5.0625
; CHECK: k.1: -2 3 0 1 0
target triple = "spirv64"

define spir_kernel void @k(ptr addrspace(1) %reals, ptr addrspace(1) %integers, ptr addrspace(1) %in, i32 %n) {
  %v = load <4 x float>, ptr addrspace(1) %in
  %quarter = extractelement <4 x float> %v, i32 3
  %degrees = call float @llvm.spv.degrees.f32(float %quarter)
  %whole = call float @llvm.floor.f32(float %degrees)
  %radians = call float @llvm.spv.radians.f32(float 58.0)
  %one = call float @llvm.floor.f32(float %radians)
  %frac = call float @llvm.spv.frac.f32(float -1.75)
  %lerp = call float @llvm.spv.lerp.f32(float 1.0, float 2.0, float %quarter)
  %step = call float @llvm.spv.step.f32(float 0.5, float %quarter)
  %smooth = call float @llvm.spv.smoothstep.f32(float 0.0, float 1.0, float %quarter)
  %clamped = call float @llvm.spv.nclamp.f32(float 3.0, float 0.0, float %quarter)
  %dot = call float @llvm.spv.fdot.v4f32(<4 x float> %v, <4 x float> %v)
  %r0 = insertvalue [8 x float] poison, float %whole, 0
  %r1 = insertvalue [8 x float] %r0, float %one, 1
  %r2 = insertvalue [8 x float] %r1, float %frac, 2
  %r3 = insertvalue [8 x float] %r2, float %lerp, 3
  %r4 = insertvalue [8 x float] %r3, float %step, 4
  %r5 = insertvalue [8 x float] %r4, float %smooth, 5
  %r6 = insertvalue [8 x float] %r5, float %clamped, 6
  %r7 = insertvalue [8 x float] %r6, float %dot, 7
  store [8 x float] %r7, ptr addrspace(1) %reals

  %signed = call i32 @llvm.spv.sclamp.i32(i32 %n, i32 -2, i32 3)
  %unsigned = call i32 @llvm.spv.uclamp.i32(i32 %n, i32 2, i32 3)
  %all = call i1 @llvm.spv.all.v4f32(<4 x float> %v)
  %any = call i1 @llvm.spv.any.v4f32(<4 x float> %v)
  %nan = call i1 @llvm.spv.isnan.f32(float %quarter)
  %all32 = zext i1 %all to i32
  %any32 = zext i1 %any to i32
  %nan32 = zext i1 %nan to i32
  %i0 = insertvalue [5 x i32] poison, i32 %signed, 0
  %i1 = insertvalue [5 x i32] %i0, i32 %unsigned, 1
  %i2 = insertvalue [5 x i32] %i1, i32 %all32, 2
  %i3 = insertvalue [5 x i32] %i2, i32 %any32, 3
  %i4 = insertvalue [5 x i32] %i3, i32 %nan32, 4
  store [5 x i32] %i4, ptr addrspace(1) %integers
  ret void
}
