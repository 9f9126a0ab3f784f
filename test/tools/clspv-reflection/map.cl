// The descriptor map that PoCL reads, for a module that is compiled with PoCL's flags.
// RUN: %aliases/clspv -x=cl --spv-version=1.0 --cl-kernel-arg-info --uniform-workgroup-size \
// RUN:   --global-offset --global-offset-push-constant --module-constants-in-storage-buffer \
// RUN:   --pod-ubo %s -o %t.spv
// RUN: %aliases/clspv-reflection %t.spv -o %t.map
// RUN: FileCheck %s --match-full-lines < %t.map
// RUN: %aliases/clspv-reflection --target-env vulkan1.0 -d %t.spv | cmp - %t.map
// CHECK:      kernel_decl,k
// CHECK-NEXT: kernel,k,arg,out,argOrdinal,0,descriptorSet,1,binding,0,offset,0,argKind,buffer
// CHECK-NEXT: kernel,k,arg,at,argOrdinal,1,descriptorSet,1,binding,2,offset,0,argKind,pod_ubo,argSize,4
// CHECK-NEXT: kernel,k,arg,spare,argOrdinal,2,argKind,local,arrayElemSize,4,arrayNumElemSpecId,3
// CHECK-NEXT: kernel,k,arg,in,argOrdinal,3,descriptorSet,1,binding,1,offset,0,argKind,ro_image
// CHECK-DAG:  spec_constant,workgroup_size_x,spec_id,0
// CHECK-DAG:  spec_constant,workgroup_size_z,spec_id,2
// CHECK-DAG:  pushconstant,name,global_offset,offset,0,size,12
// CHECK-DAG:  constant,descriptorSet,2,binding,0,kind,buffer,hexbytes,010000000500000002000000{{0*}}
// CHECK-DAG:  sampler,39,samplerExpr,"CLK_NORMALIZED_COORDS_TRUE|CLK_ADDRESS_REPEAT|CLK_FILTER_LINEAR",descriptorSet,0,binding,0

// RUN: not %aliases/clspv-reflection %s 2>&1 | grep 'is not a SPIR-V module'
// RUN: not %aliases/clspv-reflection %t.none 2>&1 | grep 'cannot read'
// RUN: not %aliases/clspv-reflection %t.spv -o %t.none/map 2>&1 | grep 'cannot write'
// RUN: not %aliases/clspv-reflection %t.spv %t.spv 2>&1 | grep usage
constant int table[] = {1, 5, 2};
constant sampler_t smooth = CLK_NORMALIZED_COORDS_TRUE | CLK_ADDRESS_REPEAT | CLK_FILTER_LINEAR;

kernel void k(global float *out, int at, local int *spare, read_only image2d_t in) {
  spare[at] = table[at];
  out[get_global_id(0)] = spare[1] + read_imagef(in, smooth, (float2)0).x;
}
