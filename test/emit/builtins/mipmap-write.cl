// The OpenCL SPIR-V Environment ("cl_khr_mipmap_image_writes") passes the level as OpImageWrite's Lod
// operand. spirv-val does not know that rule, so this one module goes unvalidated.
// RUN: %clang --target=spirv64 -cl-std=CL2.0 -O2 -emit-llvm -c %s -o %t.bc
// RUN: %sprig-unchecked %t.bc -o - | spirv-dis | FileCheck %s
// CHECK: OpCapability ImageMipmap
// CHECK: OpImageWrite %{{.*}} Lod %uint_2
kernel void k(write_only image2d_t image) { write_imagef(image, (int2)(0, 1), 2, 1.0F); }
