// RUN: %clang --target=spirv64 -w -O2 -emit-llvm -c %s -o %t.bc
// RUN: not %sprig --target=vulkan --kernel=buffer %t.bc -o %t.spv 2>&1 | FileCheck %s
// RUN: not %sprig --target=vulkan --kernel=offset %t.bc -o %t.spv 2>&1 | FileCheck %s
// RUN: not %sprig --target=vulkan --kernel=number %t.bc -o %t.spv 2>&1 | FileCheck %s --check-prefix=NUMBER
// CHECK: on Vulkan the format and the strings of printf must be literals
// NUMBER: printf cannot print argument 2

kernel void buffer(constant char *text) { printf("%s\n", text); }
kernel void offset(int i) { printf("%s\n", "text" + i); }
kernel void number(int i) { printf("%s\n", i); }
