// RUN: %clang --target=spirv64 -w -O2 -emit-llvm -c %s -o %t.bc
// RUN: not %sprig --target=vulkan --kernel=buffer %t.bc -o %t.spv 2>&1 | FileCheck %s
// RUN: not %sprig --target=vulkan --kernel=offset %t.bc -o %t.spv 2>&1 | FileCheck %s
// RUN: not %sprig --target=vulkan --kernel=number %t.bc -o %t.spv 2>&1 | FileCheck %s --check-prefix=NUMBER
// CHECK: on Vulkan the format of printf must be a literal
// NUMBER: printf cannot print argument 2

__attribute__((noinline)) void say(constant char *format) { printf(format); }

kernel void buffer(constant char *format) { printf(format); }
kernel void offset(int i) { say("text\n"), say("text\n" + i); }
kernel void number(int i) { printf("%s\n", i); }
