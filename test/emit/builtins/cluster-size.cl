// RUN: %sprig -cl-std=CL2.0 -DSIZE=4 %s -o %t.spv
// RUN: not %sprig -cl-std=CL2.0 -DSIZE=0 %s -o %t.spv 2>&1 | FileCheck %s -DSIZE=0
// RUN: not %sprig -cl-std=CL2.0 -DSIZE=6 %s -o %t.spv 2>&1 | FileCheck %s -DSIZE=6
// CHECK: a cluster's size must be a power of two, not [[SIZE]]
kernel void k(global int *out) { *out = sub_group_clustered_reduce_add(*out, SIZE); }
