// What one launch leaves reaches the next, by name or through a file, and never an older file's.
// RUN: printf 'old!' > %t.bytes
// RUN: %check-run %s -- --repeat=2 \
// RUN:   --kernel=add --global=2 buffer:u32:1,2 --name=a buffer:u32:10,20 --name=b \
// RUN:   --kernel=add --global=2 named:b named:a \
// RUN:   --kernel=add --global=2 named:a --print named:b --print \
// RUN:   --kernel=add named:a named:a --print \
// RUN:   --kernel=add --global=2 iota:u32:2 --save=%t.bytes named:b \
// RUN:   --kernel=add --global=2 file:u32:%t.bytes --print same:0 --save=%t.bytes
// CHECK: add.0: 32 64
// CHECK-NEXT: add.1: 21 42
// CHECK-NEXT: add.1: 64 64
// CHECK-NEXT: add.0: 42 86

kernel void add(global uint *y, global const uint *x) {
  y[get_global_id(0)] += x[get_global_id(0)];
}
