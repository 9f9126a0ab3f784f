; DPC++'s shuffles become Vulkan's own. Each work-item counts the results that are right.
; RUN: %check-run %s --api=vulkan --vulkan=--lacks=shaderInt16 -- \
; RUN:   --global=16 --local=16 zeros:i32:16 --print
; CHECK: k.0: 6 6 6 6 6 6 6 6 6 6 6 6 6 6 6 6
; The same in sub-groups that are emulated.
; DEFINE: %{emulated} = %check-run %t.ll --api=vulkan --sprig=--sub-group-sizes=8,8 -- \
; DEFINE:   --global=16 --local=16 zeros:i32:16 --print
; RUN: sed '/^define/s/{$/!intel_reqd_sub_group_size !{i32 4} {/' %s > %t.ll && %{emulated}
; RUN: sed '/^define/s/{$/!intel_reqd_sub_group_size !{i32 16} {/' %s > %t.ll && %{emulated}
; RUN: %sprig --target=vulkan --spirv-ext=+all -S %s -o - | FileCheck %s --check-prefix=ASM --implicit-check-not=INTEL
; ASM: OpGroupNonUniformShuffle
target triple = "spir64"

declare spir_func i32 @_Z28__spirv_SubgroupShuffleINTELij(i32, i32)
declare spir_func i16 @_Z31__spirv_SubgroupShuffleXorINTELsj(i16, i32)
declare spir_func <8 x float> @_Z31__spirv_SubgroupShuffleXorINTELDv8_fj(<8 x float>, i32)
declare spir_func i32 @_Z32__spirv_SubgroupShuffleDownINTELiij(i32, i32, i32)
declare spir_func i32 @_Z30__spirv_SubgroupShuffleUpINTELiij(i32, i32, i32)
declare spir_func i1 @_Z31__spirv_GroupNonUniformAllEqualiDv2_s(i32, <2 x i16>)
declare spir_func i32 @_Z22get_sub_group_local_idv()
declare spir_func i32 @_Z22get_max_sub_group_sizev()
declare spir_func i64 @_Z13get_global_idj(i32)

define spir_kernel void @k(ptr addrspace(1) %out) {
  %i = call spir_func i32 @_Z22get_sub_group_local_idv()
  %n = call spir_func i32 @_Z22get_max_sub_group_sizev()
  %partner = xor i32 %i, 1

  %direct = call spir_func i32 @_Z28__spirv_SubgroupShuffleINTELij(i32 %i, i32 %partner)
  %r0 = icmp eq i32 %direct, %partner

  %short = trunc i32 %i to i16
  %xor = call spir_func i16 @_Z31__spirv_SubgroupShuffleXorINTELsj(i16 %short, i32 1)
  %xor.word = zext i16 %xor to i32
  %r1 = icmp eq i32 %xor.word, %partner

  %real = uitofp i32 %i to float
  %vector = insertelement <8 x float> zeroinitializer, float %real, i32 7
  %moved = call spir_func <8 x float> @_Z31__spirv_SubgroupShuffleXorINTELDv8_fj(<8 x float> %vector, i32 1)
  %last = extractelement <8 x float> %moved, i32 7
  %last.word = fptoui float %last to i32
  %r2 = icmp eq i32 %last.word, %partner

  ; The sub-groups before and after go on counting, and the distance differs between work-items.
  %next = add i32 %i, %n
  %down = call spir_func i32 @_Z32__spirv_SubgroupShuffleDownINTELiij(i32 %i, i32 %next, i32 %partner)
  %ahead = add i32 %i, %partner
  %r3 = icmp eq i32 %down, %ahead

  %previous = sub i32 %i, %n
  %up = call spir_func i32 @_Z30__spirv_SubgroupShuffleUpINTELiij(i32 %previous, i32 %i, i32 %partner)
  %behind = sub i32 %i, %partner
  %r4 = icmp eq i32 %up, %behind

  %pair = insertelement <2 x i16> zeroinitializer, i16 %short, i32 1
  %equal = call spir_func i1 @_Z31__spirv_GroupNonUniformAllEqualiDv2_s(i32 3, <2 x i16> %pair)
  %r5 = xor i1 %equal, true

  %v0 = insertelement <6 x i1> poison, i1 %r0, i32 0
  %v1 = insertelement <6 x i1> %v0, i1 %r1, i32 1
  %v2 = insertelement <6 x i1> %v1, i1 %r2, i32 2
  %v3 = insertelement <6 x i1> %v2, i1 %r3, i32 3
  %v4 = insertelement <6 x i1> %v3, i1 %r4, i32 4
  %v5 = insertelement <6 x i1> %v4, i1 %r5, i32 5
  %words = zext <6 x i1> %v5 to <6 x i32>
  %count = call i32 @llvm.vector.reduce.add(<6 x i32> %words)
  %id = call spir_func i64 @_Z13get_global_idj(i32 0)
  %p = getelementptr i32, ptr addrspace(1) %out, i64 %id
  store i32 %count, ptr addrspace(1) %p
  ret void
}
