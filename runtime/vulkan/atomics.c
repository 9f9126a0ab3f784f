#include "runtime/vulkan/atomics.h"

typedef struct {
  VkBool32 is_present;
  const char *name;
} AtomicFeature;

#define FEATURE(part, name) {(part)->name, #name}
#define BY_WIDTH(part, memory, kind)                                                               \
  {FEATURE(part, shader##memory##Float32Atomic##kind),                                             \
   FEATURE(part, shader##memory##Float64Atomic##kind)}

// VUID-RuntimeSpirv-None-06284 and 06285.
Error check_float_atomics(const Device *device, const Code *code) {
  const VkPhysicalDeviceShaderAtomicFloatFeaturesEXT *add = &device->features.float_add;
  const VkPhysicalDeviceShaderAtomicFloat2FeaturesEXT *min_max = &device->features.float_min_max;
  const AtomicFeature adding[2][2] = {BY_WIDTH(add, Buffer, Add), BY_WIDTH(add, Shared, Add)};
  const AtomicFeature comparing[2][2] = {BY_WIDTH(min_max, Buffer, MinMax),
                                         BY_WIDTH(min_max, Shared, MinMax)};
  each_spirv_instruction(at, &code->spirv) {
    bool adds = at.op == SpvOpAtomicFAddEXT;
    if (!adds && at.op != SpvOpAtomicFMinEXT && at.op != SpvOpAtomicFMaxEXT)
      continue;
    SpirvInstruction number, pointer;
    TRY(find_definition(code, at.type, SpvOpTypeFloat, &number));
    TRY(find_definition(code, spirv_definition(&code->spirv, at.operands[0]).type, SpvOpTypePointer,
                        &pointer));
    bool is_local = pointer.operands[0] == SpvStorageClassWorkgroup;
    AtomicFeature needed = (adds ? adding : comparing)[is_local][number.operands[0] == 64];
    if (!needed.is_present)
      return lacks_feature(device, code, needed.name);
  }
  return NULL;
}
