// The interface, as clspv's reflection and as JSON, and the options for hand-written hosts.
// RUN: %clang --target=spirv64 -O2 -cl-kernel-arg-info -emit-llvm -c %s -o %t.bc
// RUN: %sprig --target=vulkan --reflect=%t.json %t.bc -o - | %spirv-dis | FileCheck %s
// RUN: %python -m json.tool %t.json > /dev/null
// RUN: FileCheck %s --check-prefix=JSON --input-file=%t.json

// CHECK: OpExtInstImport "NonSemantic.ClspvReflection.5"
// CHECK: OpEntryPoint GLCompute %scale "scale"
// CHECK: SpecConstantWorkgroupSize %uint_0 %uint_1 %uint_2
// CHECK: [[K:%[0-9]+]] = OpExtInst {{.*}} Kernel %scale %{{[0-9]+}} %uint_5 %uint_0 %{{[0-9]+}}
// CHECK: ArgumentStorageBuffer [[K]] %uint_0 %uint_0 %uint_0 %
// CHECK: ArgumentPodPushConstant [[K]] %uint_1 %uint_0 %uint_2 %
// CHECK: ArgumentWorkgroup [[K]] %uint_2 %uint_3 %uint_8 %
// CHECK: ArgumentStorageBuffer [[K]] %uint_3 %uint_0 %uint_1 %
// CHECK: ArgumentPodPushConstant [[K]] %uint_4 %uint_4 %uint_4 %

// JSON: "spirv_version": "1.3"
// JSON: "features": ["shaderInt16"]
// JSON: {"kind": "work_group_size", "spec_ids": [0, 1, 2]}
// JSON: {"name": "scale", "entry_point": "scale", "push_constant_size": 8, "arguments": [
// JSON-NEXT: {"kind": "buffer", "name": "out", "ordinal": 0, "set": 0, "binding": 0},
// JSON-NEXT: {"kind": "scalar", "name": "größe", "ordinal": 1, "offset": 0, "size": 2},
// JSON-NEXT: {"kind": "local", "name": "pairs", "ordinal": 2, "spec_id": 3, "element_size": 8},
// JSON: {"name": "fixed", {{.*}} "required_work_group_size": [8, 2, 1]

// RUN: %sprig --target=vulkan --kernel=scale --entry-name=main --first-spec-id=233 \
// RUN:   --no-reflection %t.bc -o %t.spv
// RUN: %spirv-dis %t.spv | FileCheck %s --check-prefix=MAIN --implicit-check-not=fixed \
// RUN:   --implicit-check-not=NonSemantic --implicit-check-not=OpExtension
// MAIN: OpEntryPoint GLCompute %scale "main"
// MAIN-DAG: SpecId 233
// MAIN-DAG: SpecId 236

// The C array holds the same words.
// RUN: %sprig-unchecked --target=vulkan --kernel=scale --entry-name=main --first-spec-id=233 \
// RUN:   --no-reflection --c-array=words %t.bc -o %t.h
// RUN: echo 'int main(void) { return write(1, words, sizeof words) < 0; }' \
// RUN:   | cc -x c -include unistd.h -include %t.h - -o %t.exe
// RUN: %t.exe | cmp - %t.spv

// DEFINE: %{refused} = not %sprig %t.bc -o %t.spv
// RUN: %{refused} --target=vulkan --kernel=none 2>&1 | grep "there is no kernel 'none'"
// RUN: %{refused} --target=vulkan --entry-name=main 2>&1 | grep 'needs --kernel'
// RUN: %{refused} --target=vulkan --c-array='a[]' 2>&1 | grep "option 'c-array' takes NAME"
// RUN: %{refused} --target=vulkan --lacks=magic 2>&1 | grep "option 'lacks' takes shaderInt8|"
// RUN: %{refused} --reflect=%t.json 2>&1 | grep 'needs --target=vulkan'

kernel void scale(global int *out, short größe, local int2 *pairs, constant int *in, int by) {
  pairs[by] = in[0];
  *(global int2 *)out = pairs[größe];
}

__attribute__((reqd_work_group_size(8, 2, 1))) kernel void fixed(global int *out) { *out = 1; }
