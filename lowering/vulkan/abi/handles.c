// Images and samplers as arguments. Each takes a binding. What Vulkan cannot tell about one comes
// in a push constant, for which room is set aside before the images pass knows whether it is
// needed.
#include "analysis/handles.h"
#include "analysis/callee.h"
#include "analysis/texels.h"
#include "lowering/build/edit.h"
#include "lowering/vulkan/abi/abi.h"

enum { WORD = 4 };

static bool is_supported_image(LLVMTypeRef type) {
  if (!is_image(type) || LLVMGetTargetExtTypeNumIntParams(type) != IMAGE_PARAMETER_COUNT)
    return false;
  unsigned dim = image_parameter(type, IMAGE_DIM), layered = image_parameter(type, IMAGE_IS_ARRAY);
  unsigned multisampled = image_parameter(type, IMAGE_IS_MULTISAMPLED);
  unsigned access = image_parameter(type, IMAGE_ACCESS);
  return (dim <= SpvDim3D || dim == SpvDimBuffer) && layered <= (dim <= SpvDim2D) &&
         multisampled <= (dim == SpvDim2D && access == SpvAccessQualifierReadOnly) &&
         image_parameter(type, IMAGE_IS_DEPTH) <= 2 && access <= SpvAccessQualifierReadWrite;
}

ResourceKind kind_of_handle(Unit *unit, LLVMValueRef kernel, LLVMTypeRef type) {
  if (!is_supported_image(type)) {
    if (!is_handle_named(type, "spirv.Sampler"))
      unit_error(unit, kernel, "Vulkan has no arguments of type %s",
                 type_text(&unit->scratch, type));
    return RESOURCE(ArgumentSampler);
  }
  bool is_sampled = image_parameter(type, IMAGE_ACCESS) == SpvAccessQualifierReadOnly;
  if (image_parameter(type, IMAGE_DIM) == SpvDimBuffer)
    return is_sampled ? RESOURCE(ArgumentUniformTexelBuffer) : RESOURCE(ArgumentStorageTexelBuffer);
  return is_sampled ? RESOURCE(ArgumentSampledImage) : RESOURCE(ArgumentStorageImage);
}

void survey_image_builtins(Abi *abi) {
  Unit *unit = abi->unit;
  bool has_literals = false, asks_order = false, asks_type = has_signless_texels(unit);
  each_function(function, unit->module) {
    if (!LLVMIsDeclaration(function) || !LLVMGetFirstUse(function))
      continue;
    const Callee *callee = callee_of(unit, function);
    has_literals |= callee->form == FORM_SAMPLER;
    bool may_swap = LLVMCountParams(function) &&
                    may_swap_red_and_blue(unit, LLVMTypeOf(LLVMGetFirstParam(function)));
    asks_order |= may_swap || callee->op == SpvOpImageQueryOrder;
    asks_type |= may_swap || callee->op == SpvOpImageQueryFormat;
  }
  abi->facts_per_image = asks_order + asks_type;
  if (has_literals)
    reserve_sampler_set(unit);
}

uint32_t reserve_handle_facts(const Abi *abi, KernelInterface *kernel, LLVMValueRef function) {
  const Unit *unit = abi->unit;
  uint32_t images = 0, samplers = 0, start = unit->records.interface.push_constant_size;
  bool needs_masks = false;
  for (unsigned i = LLVMCountParams(function); i--;) {
    LLVMValueRef parameter = LLVMGetParam(function, i);
    LLVMTypeRef type = LLVMTypeOf(parameter);
    if (LLVMGetFirstUse(parameter) && is_image(type)) {
      images++;
      needs_masks |= needs_normalized_coordinates(type);
    }
    samplers += is_handle_named(type, "spirv.Sampler");
  }
  uint32_t end = start + (WORD * (images * abi->facts_per_image + (needs_masks ? samplers : 0)));
  uint32_t limit = unit->target.max_push_constants / WORD * WORD;
  kernel->facts_end = end > limit && start <= limit ? limit : end;
  return kernel->facts_end;
}

LLVMValueRef build_handle(Unit *unit, const Resource *argument, LLVMTypeRef type,
                          LLVMValueRef push_constants) {
  return build_named_call(unit, name_of_form(FORM_HANDLE_ARGUMENT), type,
                          ARGUMENTS(const_integer(unit->i32, argument->ordinal), push_constants));
}
