// The opaque types that LLVM writes as target("spirv.Name", types..., integers...).
#include "emit/emitter.h"

static Indices parameters_of(Emitter *e, LLVMTypeRef type) {
  Indices operands = {0};
  for (unsigned i = 0; i < LLVMGetTargetExtTypeNumTypeParams(type); i++)
    vec_push(&e->unit->scratch, &operands, type_id(e, LLVMGetTargetExtTypeTypeParam(type, i)));
  for (unsigned i = 0; i < LLVMGetTargetExtTypeNumIntParams(type); i++)
    vec_push(&e->unit->scratch, &operands, LLVMGetTargetExtTypeIntParam(type, i));
  return operands;
}

// OpenCL SPIR-V Environment, "Required Capabilities" and "Validation Rules".
static void require_image(Emitter *e, LLVMTypeRef type) {
  require_capability(&e->module, SpvCapabilityImageBasic);
  if (image_parameter(type, IMAGE_DIM) == SpvDim1D)
    require_capability(&e->module, SpvCapabilitySampled1D);
  if (image_parameter(type, IMAGE_DIM) == SpvDimBuffer)
    require_capability(&e->module, SpvCapabilitySampledBuffer);
  if (image_parameter(type, IMAGE_ACCESS) == SpvAccessQualifierReadWrite)
    require_capability(&e->module, SpvCapabilityImageReadWrite);
}

static Id image_type_id(Emitter *e, LLVMTypeRef type) {
  if (LLVMGetTargetExtTypeNumTypeParams(type) != 1 ||
      LLVMGetTargetExtTypeNumIntParams(type) != IMAGE_PARAMETER_COUNT)
    return refuse(e, "%s does not have the parameters of an OpenCL image",
                  type_text(&e->unit->scratch, type));
  require_image(e, type);
  Indices operands = parameters_of(e, type);
  return module_intern(&e->module, SpvOpTypeImage, 0, operands_in(&operands));
}

Id handle_type_id(Emitter *e, LLVMTypeRef type) {
  if (is_handle_named(type, "spirv.Image") || is_handle_named(type, "spirv.SignedImage"))
    return image_type_id(e, type);
  if (is_handle_named(type, "spirv.SampledImage"))
    return module_intern(&e->module, SpvOpTypeSampledImage, 0, OPERANDS(image_type_id(e, type)));

  // The others are the grammar's OpType<Name>, with only integer operands.
  const char *name = LLVMGetTargetExtTypeName(type);
  const GrammarEntry *entry =
      starts_with(name, "spirv.")
          ? grammar_by_name(&grammar_instructions,
                            arena_printf(&e->unit->scratch, "Type%s", name + strlen("spirv.")))
          : NULL;
  Indices operands = parameters_of(e, type);
  if (!entry || entry->value < SpvOpTypeSampler || LLVMGetTargetExtTypeNumTypeParams(type) ||
      strspn(entry->operands + 1, "l") != operands.count || entry->operands[1 + operands.count])
    return refuse(e, "SPIR-V has no type %s", type_text(&e->unit->scratch, type));
  require_entry(&e->module, entry);
  return module_intern(&e->module, (SpvOp)entry->value, 0, operands_in(&operands));
}
