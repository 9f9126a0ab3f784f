// OpenCL's side of emission.
#include "emit/opencl/opencl.h"

static void emit_imports(Emitter *e, Values functions) {
  vec_each(function, &functions)
    emit_function(e, *function);
}

const ApiEmitter opencl_emitter = {
    .extended_set = "OpenCL.std",
    .global_storage = SpvStorageClassCrossWorkgroup,
    .constant_storage = SpvStorageClassUniformConstant,
    .global_semantics = SpvMemorySemanticsCrossWorkgroupMemoryMask,
    .preamble = emit_opencl_preamble,
    .variable = emit_variable,
    .declarations = emit_imports,
    .entry_points = emit_opencl_entry_points,
    .handle_type = handle_type_id,
    .function_variable = emit_function_variable,
    .pointer_at = cast_pointer_at,
    .control_instruction = control_kernel_instruction,
    .decorate_parameter = decorate_parameter,
};
