// Ordinary kernels come out as GLSL's would: one typed chain for each access, with a 32-bit index.
// RUN: %clang --target=spirv64 -O2 -cl-kernel-arg-info -emit-llvm -c %s -o %t.bc
// RUN: %sprig --target=vulkan --print-after=narrow %t.bc -o %t.spv 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=' i64 %' --implicit-check-not=switch
// RUN: %spirv-dis %t.spv | FileCheck %s --check-prefix=SPIRV --implicit-check-not=OpCapability

// SPIRV: OpCapability Shader
// SPIRV: OpCapability SignedZeroInfNanPreserve
// SPIRV: OpCapability RoundingModeRTE

// CHECK-DAG: @vectors.out = external addrspace(11) global { [0 x <4 x float>] }
// CHECK-DAG: @tiles.tile = internal addrspace(3) global [64 x float]

// CHECK-LABEL: define {{.*}} @vectors()
// CHECK: [[ID:%.*]] = extractelement <3 x i32>
// CHECK: [[IN:%.*]] = getelementptr {{.*}} @vectors.in, i32 0, i32 0, i32 [[ID]]
// CHECK: load <4 x float>, ptr addrspace(11) [[IN]]
kernel void vectors(global float4 *out, global const float4 *in, int n) {
  size_t i = get_global_id(0);
  if (i < n)
    out[i] = in[i];
}

// The offset shows an alignment that vload4 does not promise.
// CHECK-LABEL: define {{.*}} @loads()
// CHECK: load <4 x float>
kernel void loads(global float *out, global const float *in) {
  float4 v = vload4(get_global_id(0), in);
  out[get_global_id(0)] = v.x * v.y + v.z * v.w;
}

// CHECK-LABEL: define {{.*}} @tiles()
// CHECK: getelementptr [64 x float], ptr addrspace(3) @tiles.tile, i32 0, i32 %
kernel void tiles(global float *out) {
  local float tile[8][8];
  int x = get_local_id(0), y = get_local_id(1);
  tile[y][x] = out[8 * y + x];
  barrier(CLK_LOCAL_MEM_FENCE);
  out[8 * y + x] = tile[x][y];
}
