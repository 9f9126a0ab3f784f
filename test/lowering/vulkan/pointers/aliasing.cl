// A buffer is Aliased only if it may be written under another name, and NonWritable only if it
// cannot be written under any.
// DEFINE: %{decorations} = -S -o - | grep -E 'NonWritable|Aliased|Restrict' | sort | FileCheck %s \
// DEFINE:   --implicit-check-not=OpDecorate
// RUN: %sprig --target=vulkan %s %{decorations} --check-prefixes=ALL,MAY-BE-ONE
// RUN: %sprig --target=vulkan %s --distinct-buffers %{decorations} --check-prefixes=ALL,DISTINCT

// RUN: %check-run %s -- --kernel=twice buffer:i32:1,2 --print same:0
// CHECK: twice.0: 7 7
// RUN: %check-run %s --api=vulkan --vulkan=--distinct-buffers --check-prefix=APART -- \
// RUN:   --kernel=twice buffer:i32:1,2 --print buffer:i32:3
// APART: twice.0: 7 3

// RUN: %sprig --target=vulkan %s --distinct-buffers -o %t.spv --reflect=- \
// RUN:   | grep '"kind": "distinct_buffer", "ordinal": 1'
// RUN: not %sprig-run %t.spv --kernel=twice buffer:i32:1,2 same:0 2>&1 \
// RUN:   | grep 'arguments 0 and 1 are one buffer, but twice was translated with --distinct-buffers'

// ALL: OpDecorate %alone_a Restrict
kernel void alone(global int *a, global int *unused) { a[0] = a[1]; }

// ALL: OpDecorate %reads_a NonWritable
// ALL: OpDecorate %reads_a Restrict
// ALL: OpDecorate %reads_b NonWritable
// ALL: OpDecorate %reads_b Restrict
// ALL: OpDecorate %reads_out Restrict
kernel void reads(global int *restrict out, global int *a, global int *b) { *out = *a + *b; }

// MAY-BE-ONE: OpDecorate %twice_in Aliased
// MAY-BE-ONE: OpDecorate %twice_out Aliased
// DISTINCT: OpDecorate %twice_in NonWritable
// DISTINCT: OpDecorate %twice_in Restrict
// DISTINCT: OpDecorate %twice_out Restrict
kernel void twice(global int *out, global const int *in) {
  out[0] = 7;
  out[1] = in[0];
}

// ALL-COUNT-2: OpDecorate %views_a{{.*}} Aliased
kernel void views(global int *a, int i) { a[0] = ((global float *)a)[i]; }

// ALL: OpDecorate %watches_flag Restrict
// ALL: OpDecorate %watches_out Restrict
kernel void watches(global int *restrict out, volatile global int *flag) { *out = *flag; }
