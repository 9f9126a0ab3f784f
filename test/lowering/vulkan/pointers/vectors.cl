// An access that is aligned for its vector stays one access.
// RUN: %sprig --target=vulkan %s -S -o - | FileCheck %s --check-prefix=CODE
// RUN: %check-run %s -- --kernel=tile --global=8 --local=8 zeros:f32:8 --print \
// RUN:   --kernel=argument --global=2 --local=2 zeros:i32:2 --print local:36 \
// RUN:   --kernel=rows --global=2 zeros:i32:16 --print iota:i32:24 i32:1

// CODE-LABEL: %tile = OpFunction
// CODE: OpLoad %v4float
// CHECK: tile.0: 3210 7654 3210 7654 3210 7654 3210 7654
kernel void tile(global float *out) {
  local float cells[8] __attribute__((aligned(16)));
  uint t = get_local_id(0);
  cells[t] = t;
  barrier(CLK_LOCAL_MEM_FENCE);
  out[t] = dot(((local float4 *)cells)[t & 1], (float4)(1, 10, 100, 1000));
}

// The array ends with part of a vector.
// CODE-LABEL: %argument = OpFunction
// CODE: OpLoad %v4uint
// CHECK: argument.0: 124 108
kernel void argument(global int *out, local int *cells) {
  int t = get_local_id(0);
  vstore4((int4)(1, 2, 3, 4) + 4 * t, t, cells);
  if (t == 0)
    cells[8] = 100;
  barrier(CLK_LOCAL_MEM_FENCE);
  int4 other = vload4(1 - t, cells);
  out[t] = other.x + other.y + other.z + other.w + cells[8] - cells[1];
}

// CODE-LABEL: %lanes = OpFunction
// CODE-NOT: OpAccessChain %_ptr_Workgroup_v4uint
kernel void lanes(global int *out, local int *cells, int i) {
  vstore4((int4)(1, 2, 3, 4), get_local_id(0), cells);
  barrier(CLK_LOCAL_MEM_FENCE);
  *out = cells[i];
}

// Only the first load is known to be aligned.
// CODE-LABEL: %rows = OpFunction
// CODE: OpLoad %v4uint
// CODE-COUNT-4: OpLoad %uint
// CHECK: rows.0: 4 5 6 7 2 3 4 5 8 9 10 11 4 5 6 7
kernel void rows(global int *out, global const int *in, int first) {
  int i = get_global_id(0);
  vstore4(vload4(0, in + 4 * (first + i)), 2 * i, out);
  vstore4(vload4(0, in + 2 * (first + i)), 2 * i + 1, out);
}
