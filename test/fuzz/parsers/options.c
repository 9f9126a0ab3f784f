// Takes the input as a list of options, and translates with whatever of it was accepted.
#include "plugin/options.h"

#include "support.h"

static const char module_text[] =
    "target triple = \"spirv64\"\n"
    "@table = addrspace(2) constant [3 x i16] [i16 1, i16 2, i16 3]\n"
    "declare i32 @_Z20__spirv_SpecConstantii(i32, i32)\n"
    "declare double @_Z20__spirv_SpecConstantid(i32, double)\n"
    "declare i64 @_Z13get_global_idj(i32)\n"
    "declare i64 @_Z14get_local_sizej(i32)\n"
    "define spir_kernel void @k(ptr addrspace(1) %out, ptr addrspace(3) %shared, i8 %byte) {\n"
    "  %id = call i64 @_Z13get_global_idj(i32 0)\n"
    "  %size = call i64 @_Z14get_local_sizej(i32 1)\n"
    "  %count = call i32 @_Z20__spirv_SpecConstantii(i32 1, i32 7)\n"
    "  %scale = call double @_Z20__spirv_SpecConstantid(i32 2, double 1.5)\n"
    "  %at = getelementptr i16, ptr addrspace(2) @table, i32 %count\n"
    "  %entry = load i16, ptr addrspace(2) %at\n"
    "  %real = sitofp i16 %entry to double\n"
    "  %product = fmul fast double %real, %scale\n"
    "  %to = getelementptr double, ptr addrspace(1) %out, i64 %id\n"
    "  store double %product, ptr addrspace(1) %to\n"
    "  %slot = getelementptr i8, ptr addrspace(3) %shared, i64 %size\n"
    "  store i8 %byte, ptr addrspace(3) %slot\n"
    "  ret void\n"
    "}\n"
    "define spir_kernel void @other() {\n"
    "  ret void\n"
    "}\n";

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  SprigOptions *options = sprig_options_create();
  options_set_all(options, (const char *)data, size);
  translate_and_check(parse(module_text), options, true);
  return 0;
}
