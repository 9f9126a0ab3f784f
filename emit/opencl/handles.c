// The opaque types that LLVM writes as target("spirv.Name", types..., integers...).
#include "analysis/matrices.h"
#include "emit/opencl/opencl.h"

// SPV_INTEL_int4 and SPV_KHR_bfloat16. Anywhere else, lowering has replaced these types.
Id component_type_id(Emitter *e, LLVMTypeRef type) {
  enum {
    INT4 = 5112,
    INT4_MATRIX = 5114,
    BFLOAT = 5116,
    BFLOAT_MATRIX = 5118,
    BFLOAT_ENCODING = 0
  };
  if (!is_narrow_component(type))
    return type_id(e, type);
  require_capability(&e->module, (SpvCapability)(is_integer(type) ? INT4 : BFLOAT));
  require_capability(&e->module, (SpvCapability)(is_integer(type) ? INT4_MATRIX : BFLOAT_MATRIX));
  return is_integer(type)
             ? module_intern(&e->module, SpvOpTypeInt, 0, OPERANDS(4, 0))
             : module_intern(&e->module, SpvOpTypeFloat, 0, OPERANDS(16, BFLOAT_ENCODING));
}

static Indices parameters_of(Emitter *e, LLVMTypeRef type) {
  Indices operands = {0};
  for (unsigned i = 0; i < LLVMGetTargetExtTypeNumTypeParams(type); i++)
    vec_push(
        &e->unit->scratch, &operands,
        (is_matrix(type) ? component_type_id : type_id)(e, LLVMGetTargetExtTypeTypeParam(type, i)));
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

static bool has_plain_operands(const GrammarEntry *entry, unsigned count) {
  for (unsigned i = 0; i < entry->operand_count; i++)
    if (entry->operands[i].kind == OPERAND_STRING)
      return false;
  return entry->operand_count == count && required_operands(entry) == count;
}

// OpType<Name>, whose operands are the type's parameters. Intel's types are left out, since
// spirv-val does not take them for types.
static Id grammar_type_id(Emitter *e, LLVMTypeRef type) {
  const char *name = LLVMGetTargetExtTypeName(type);
  const GrammarEntry *entry =
      starts_with(name, "spirv.") && !strstr(name, "INTEL")
          ? grammar_by_name(&grammar_instructions,
                            arena_printf(&e->unit->scratch, "Type%s", name + strlen("spirv.")))
          : NULL;
  Indices operands = parameters_of(e, type);
  bool is_opaque = entry && (entry->value == SpvOpTypeSampler || entry->value >= SpvOpTypeEvent) &&
                   entry->has_result && !entry->has_type &&
                   has_plain_operands(entry, operands.count);
  if (!is_opaque)
    return refuse(e, "SPIR-V has no type %s", type_text(&e->unit->scratch, type));
  for (unsigned i = LLVMGetTargetExtTypeNumTypeParams(type); i < operands.count; i++)
    if (is_id_operand(&entry->operands[i]))
      operands.items[i] = word_id(e, operands.items[i]);
  require_entry(&e->module, entry);
  return module_intern(&e->module, (SpvOp)entry->value, 0, operands_in(&operands));
}

Id handle_type_id(Emitter *e, LLVMTypeRef type) {
  if (handle_behind(type))
    return type_id(e, handle_behind(type));
  if (is_image(type))
    return image_type_id(e, type);
  if (is_handle_named(type, "spirv.SampledImage"))
    return module_intern(&e->module, SpvOpTypeSampledImage, 0, OPERANDS(image_type_id(e, type)));
  return grammar_type_id(e, type);
}
