// The memory model, the entry points and their execution modes.
#include "analysis/matrices.h"
#include "emit/vulkan/memory_model.h"
#include "emit/vulkan/resources.h"
#include "emit/vulkan/vulkan.h"

void emit_vulkan_preamble(Emitter *e) {
  bool physical = e->unit->options->physical_storage_buffers;
  require_capability(&e->module, SpvCapabilityShader);
  if (physical)
    require_capability(&e->module, SpvCapabilityPhysicalStorageBufferAddresses);
  if (any_signature_has(e->unit, is_matrix)) // SPV_KHR_cooperative_matrix asks it of a shader
    require_capability(&e->module, SpvCapabilityVulkanMemoryModel);
  module_add(
      &e->module, SECTION_MEMORY_MODEL, SpvOpMemoryModel,
      OPERANDS(physical ? SpvAddressingModelPhysicalStorageBuffer64 : SpvAddressingModelLogical,
               has_vulkan_model(e) ? SpvMemoryModelVulkan : SpvMemoryModelGLSL450));
}

// This constant sets the size for every entry point of the module.
static void specialize_group_size(Emitter *e) {
  Unit *unit = e->unit;
  Id sizes[DIMENSIONS];
  for (uint32_t i = 0; i < DIMENSIONS; i++)
    sizes[i] = spec_constant_id(e, unit->records.interface.first_spec_id + i, unit->i32, 1);
  Id size = module_define(&e->module, SECTION_GLOBALS, SpvOpSpecConstantComposite,
                          type_id(e, LLVMVectorType(unit->i32, DIMENSIONS)),
                          (Operands){sizes, DIMENSIONS});
  module_decorate(&e->module, size, SpvDecorationBuiltIn, OPERANDS(SpvBuiltInWorkgroupSize));
}

static LLVMValueRef start_kernel(Emitter *e, const KernelInterface *kernel) {
  arena_reset(&e->unit->scratch);
  return e->module.where = LLVMGetNamedFunction(e->unit->module, kernel->name);
}

void emit_vulkan_entry_points(Emitter *e) {
  Interface *interface = &e->unit->records.interface;
  if (!interface->fixed_group_size)
    specialize_group_size(e);
  const Reach *needs = gather_launch_needs(e);
  vec_each(kernel, &interface->kernels) { // first, since a mode may raise the version
    LLVMValueRef function = start_kernel(e, kernel);
    if (interface->fixed_group_size)
      add_execution_mode(e, function, SpvExecutionModeLocalSize,
                         (Operands){kernel->required_size, DIMENSIONS});
    add_float_controls(e, function);
    add_launch_needs(e, kernel, function, needs);
  }
  if (!e->unit->options->no_reflection)
    emit_reflection(e);
  vec_each(kernel, &interface->kernels)
    declare_entry_point(e, start_kernel(e, kernel), SpvExecutionModelGLCompute,
                        entry_name(e->unit, kernel));
}
