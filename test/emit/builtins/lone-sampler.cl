// A literal sampler needs the capability of images, even in a module that has none.
// RUN: %sprig %s -O0 -S -o - | FileCheck %s
// CHECK-DAG: OpCapability ImageBasic
// CHECK-DAG: OpCapability LiteralSampler
void take(sampler_t sampler);
kernel void k(void) { take(CLK_FILTER_NEAREST); }
