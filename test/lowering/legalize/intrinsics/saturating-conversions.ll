; Where both of an integer's limits are floats, clamping to them saturates. That holds for all but
; the unsigned i25 from floats and the i16 from halves.
; RUN: %opt -passes=sprig-float-intrinsics -S %s | FileCheck %s
; RUN: %check-case %s --size=512 --sprig=--verify-each

; CHECK-COUNT-5: call {{.*}} @llvm.minnum.v16f32
; CHECK-NOT:     @llvm.minnum.v16f32
; CHECK-COUNT-2: call {{.*}} @llvm.minnum.v16f64

target triple = "spirv64"

define spir_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %eleven = load i8, ptr addrspace(1) %in
  %zero = lshr i8 %eleven, 7
  %lane = insertelement <16 x i8> poison, i8 %zero, i32 0
  %zeros = shufflevector <16 x i8> %lane, <16 x i8> poison, <16 x i32> zeroinitializer
  %unknown = zext <16 x i8> %zeros to <16 x i32>
  ; -0, -0.75, -1, 127.5, 128, -128.5, -129, 255.5, 256, -32768.5, 2^24 - 1, 2^24, 3e9, -infinity,
  ; a signalling NaN and a quiet one.
  %bits = or <16 x i32> %unknown, <i32 -2147483648, i32 -1086324736, i32 -1082130432, i32 1124007936, i32 1124073472, i32 -1023377408, i32 -1023344640, i32 1132429312, i32 1132462080, i32 -956301184, i32 1266679807, i32 1266679808, i32 1328730206, i32 -8388608, i32 2141192192, i32 -4194304>
  %floats = bitcast <16 x i32> %bits to <16 x float>
  %doubles = fpext <16 x float> %floats to <16 x double>
  %halves = fptrunc <16 x float> %floats to <16 x half>
  %s8.float = call <16 x i8> @llvm.fptosi.sat.v16i8.v16f32(<16 x float> %floats)
  %s8.float.at = getelementptr i8, ptr addrspace(1) %out, i64 0
  store <16 x i8> %s8.float, ptr addrspace(1) %s8.float.at, align 1
  %u8.float = call <16 x i8> @llvm.fptoui.sat.v16i8.v16f32(<16 x float> %floats)
  %u8.float.at = getelementptr i8, ptr addrspace(1) %out, i64 16
  store <16 x i8> %u8.float, ptr addrspace(1) %u8.float.at, align 1
  %s16.float = call <16 x i16> @llvm.fptosi.sat.v16i16.v16f32(<16 x float> %floats)
  %s16.float.at = getelementptr i8, ptr addrspace(1) %out, i64 32
  store <16 x i16> %s16.float, ptr addrspace(1) %s16.float.at, align 1
  %u24.float = call <16 x i24> @llvm.fptoui.sat.v16i24.v16f32(<16 x float> %floats)
  %u24.float.wide = zext <16 x i24> %u24.float to <16 x i32>
  %u24.float.at = getelementptr i8, ptr addrspace(1) %out, i64 64
  store <16 x i32> %u24.float.wide, ptr addrspace(1) %u24.float.at, align 1
  %s25.float = call <16 x i25> @llvm.fptosi.sat.v16i25.v16f32(<16 x float> %floats)
  %s25.float.wide = zext <16 x i25> %s25.float to <16 x i32>
  %s25.float.at = getelementptr i8, ptr addrspace(1) %out, i64 128
  store <16 x i32> %s25.float.wide, ptr addrspace(1) %s25.float.at, align 1
  %u25.float = call <16 x i25> @llvm.fptoui.sat.v16i25.v16f32(<16 x float> %floats)
  %u25.float.wide = zext <16 x i25> %u25.float to <16 x i32>
  %u25.float.at = getelementptr i8, ptr addrspace(1) %out, i64 192
  store <16 x i32> %u25.float.wide, ptr addrspace(1) %u25.float.at, align 1
  %s32.double = call <16 x i32> @llvm.fptosi.sat.v16i32.v16f64(<16 x double> %doubles)
  %s32.double.at = getelementptr i8, ptr addrspace(1) %out, i64 256
  store <16 x i32> %s32.double, ptr addrspace(1) %s32.double.at, align 1
  %u32.double = call <16 x i32> @llvm.fptoui.sat.v16i32.v16f64(<16 x double> %doubles)
  %u32.double.at = getelementptr i8, ptr addrspace(1) %out, i64 320
  store <16 x i32> %u32.double, ptr addrspace(1) %u32.double.at, align 1
  %s8.half = call <16 x i8> @llvm.fptosi.sat.v16i8.v16f16(<16 x half> %halves)
  %s8.half.at = getelementptr i8, ptr addrspace(1) %out, i64 384
  store <16 x i8> %s8.half, ptr addrspace(1) %s8.half.at, align 1
  %s16.half = call <16 x i16> @llvm.fptosi.sat.v16i16.v16f16(<16 x half> %halves)
  %s16.half.at = getelementptr i8, ptr addrspace(1) %out, i64 400
  store <16 x i16> %s16.half, ptr addrspace(1) %s16.half.at, align 1
  ret void
}
