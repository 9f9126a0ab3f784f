#include "runtime/vulkan_atomics.h"

typedef struct {
  VkBool32 is_present;
  const char *name;
} AtomicFeature;

#define FEATURE(part, name) {(part)->name, #name}
#define BY_WIDTH(part, memory, kind)                                                               \
  {FEATURE(part, shader##memory##Float32Atomic##kind),                                             \
   FEATURE(part, shader##memory##Float64Atomic##kind)}

static bool is_local(const Module *module, uint32_t pointer) {
  uint32_t type = spirv_definition(&module->spirv, pointer).type;
  return definition_of(module, type, SpvOpTypePointer).operands[0] == SpvStorageClassWorkgroup;
}

// VUID-RuntimeSpirv-None-06284 and 06285.
void check_float_atomics(const Device *device, const Module *module,
                         const VkPhysicalDeviceShaderAtomicFloatFeaturesEXT *add,
                         const VkPhysicalDeviceShaderAtomicFloat2FeaturesEXT *min_max) {
  const AtomicFeature adding[2][2] = {BY_WIDTH(add, Buffer, Add), BY_WIDTH(add, Shared, Add)};
  const AtomicFeature comparing[2][2] = {BY_WIDTH(min_max, Buffer, MinMax),
                                         BY_WIDTH(min_max, Shared, MinMax)};
  each_spirv_instruction(at, &module->spirv) {
    bool adds = at.op == SpvOpAtomicFAddEXT;
    if (!adds && at.op != SpvOpAtomicFMinEXT && at.op != SpvOpAtomicFMaxEXT)
      continue;
    bool is_double = definition_of(module, at.type, SpvOpTypeFloat).operands[0] == 64;
    AtomicFeature needed = (adds ? adding : comparing)[is_local(module, at.operands[0])][is_double];
    if (!needed.is_present)
      fail("%s needs the feature %s, which %s lacks", module->name, needed.name,
           device->properties.deviceName);
  }
}
