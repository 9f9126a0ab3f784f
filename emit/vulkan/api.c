// Vulkan's side of emission.
#include "emit/vulkan/float_operations.h"
#include "emit/vulkan/vulkan.h"

static void emit_function_variable(Emitter *e, LLVMValueRef alloca) {
  Id pointer = shader_pointer_type(e, SPACE_FUNCTION, LLVMGetAllocatedType(alloca));
  define_value(e, alloca, emit_value(e, SpvOpVariable, pointer, OPERANDS(SpvStorageClassFunction)));
}

const ApiEmitter vulkan_emitter = {
    .extended_set = "GLSL.std.450",
    .global_storage = SpvStorageClassStorageBuffer,
    .constant_storage = SpvStorageClassStorageBuffer,
    .global_semantics = SpvMemorySemanticsUniformMemoryMask,
    .preamble = emit_vulkan_preamble,
    .variable = emit_shader_variable,
    .declarations = link_library,
    .entry_points = emit_vulkan_entry_points,
    .handle_type = shader_handle_type,
    .function_variable = emit_function_variable,
    .pointer_at = shader_pointer,
    .control_instruction = control_shader_instruction,
    .instruction = emit_shader_instruction,
    .reflection = reflection_json,
};
