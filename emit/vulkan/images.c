// Images and samplers in a shader, as lowering/vulkan/images leaves them. The rules are those of
// the Vulkan specification's appendix "Vulkan Environment for SPIR-V".
#include "analysis/handles.h"
#include "analysis/matrices.h"
#include "emit/vulkan/memory_model.h"
#include "emit/vulkan/vulkan.h"

// Sprig's integers are unsigned everywhere else, but an image's must have its format's sign.
static Id channel_type(Emitter *e, LLVMTypeRef image) {
  return is_handle_named(image, "spirv.SignedImage")
             ? module_intern(&e->module, SpvOpTypeInt, 0, OPERANDS(32, 1))
             : type_id(e, LLVMGetTargetExtTypeTypeParam(image, 0));
}

static bool is_shader_image(LLVMTypeRef type) {
  return is_image(type) && LLVMGetTargetExtTypeNumIntParams(type) == IMAGE_PARAMETER_COUNT &&
         image_parameter(type, IMAGE_SAMPLED);
}

static Id image_type_id(Emitter *e, LLVMTypeRef type) {
  bool is_sampled = image_parameter(type, IMAGE_SAMPLED) == IMAGE_WITH_SAMPLER;
  if (image_parameter(type, IMAGE_DIM) == SpvDim1D)
    require_capability(&e->module, is_sampled ? SpvCapabilitySampled1D : SpvCapabilityImage1D);
  if (image_parameter(type, IMAGE_DIM) == SpvDimBuffer)
    require_capability(&e->module,
                       is_sampled ? SpvCapabilitySampledBuffer : SpvCapabilityImageBuffer);
  uint32_t operands[1 + IMAGE_ACCESS] = {channel_type(e, type)};
  for (ImageParameter i = 0; i < IMAGE_ACCESS; i++)
    operands[1 + i] = image_parameter(type, i);
  return module_intern(&e->module, SpvOpTypeImage, 0, (Operands){operands, COUNT_OF(operands)});
}

// A sampled image has its image as its one parameter.
static LLVMTypeRef image_in(LLVMTypeRef type) {
  return is_handle_named(type, "spirv.SampledImage") && LLVMGetTargetExtTypeNumTypeParams(type)
             ? LLVMGetTargetExtTypeTypeParam(type, 0)
             : type;
}

Id shader_handle_type(Emitter *e, LLVMTypeRef type) {
  if (is_matrix(type))
    return matrix_type_id(e, type);
  if (is_handle_named(type, "spirv.Sampler"))
    return module_intern(&e->module, SpvOpTypeSampler, 0, NO_OPERANDS);
  if (!is_shader_image(image_in(type)))
    return refuse(e, "Vulkan cannot have a %s here", type_text(&e->unit->scratch, type));
  Id image = image_type_id(e, image_in(type));
  return is_image(type) ? image
                        : module_intern(&e->module, SpvOpTypeSampledImage, 0, OPERANDS(image));
}

static void decorate_handle(Emitter *e, Id id, unsigned access, Descriptor descriptor) {
  decorate_descriptor(e, id, descriptor);
  if (access == SpvAccessQualifierWriteOnly)
    module_decorate(&e->module, id, SpvDecorationNonReadable, NO_OPERANDS);
  // A barrier makes only Coherent memory visible, and two arguments may be one image.
  if (access == SpvAccessQualifierReadWrite) {
    if (has_vulkan_model(e))
      refuse(e, "a module with cooperative matrices cannot have a read_write image");
    module_decorate(&e->module, id, SpvDecorationCoherent, NO_OPERANDS);
    module_decorate(&e->module, id, SpvDecorationAliased, NO_OPERANDS);
  }
}

static Id emit_descriptor(Emitter *e, LLVMValueRef call) {
  LLVMTypeRef type = LLVMTypeOf(call);
  uint32_t set = (uint32_t)LLVMConstIntGetZExtValue(LLVMGetOperand(call, 0));
  uint32_t binding = (uint32_t)LLVMConstIntGetZExtValue(LLVMGetOperand(call, 1));
  unsigned access =
      is_image(type) ? image_parameter(type, IMAGE_ACCESS) : SpvAccessQualifierReadOnly;
  Id pointer = module_intern(&e->module, SpvOpTypePointer, 0,
                             OPERANDS(SpvStorageClassUniformConstant, type_id(e, type)));
  bool is_new;
  Id id = module_intern_variant(&e->module, SpvOpVariable, pointer,
                                OPERANDS(SpvStorageClassUniformConstant),
                                (uint64_t)binding << 32 | set << 2 | access, &is_new);
  if (is_new)
    decorate_handle(e, id, access, (Descriptor){set, binding});
  vec_push(&e->module.arena, &e->body.summary->descriptors, id);
  return emit_value(e, SpvOpLoad, type_id(e, type), OPERANDS(id));
}

static Id emit_cast(Emitter *e, Id value, Id from, Id to) {
  return from == to ? value : emit_value(e, SpvOpBitcast, to, OPERANDS(value));
}

// The image, the coordinate, a texel to write, and then perhaps a mask and its operands.
static void emit_texel_access(Emitter *e, LLVMValueRef call, SpvOp op) {
  bool writes = op == SpvOpImageWrite;
  LLVMTypeRef image = image_in(LLVMTypeOf(LLVMGetOperand(call, 0)));
  Id plain = type_id(e, LLVMTypeOf(writes ? LLVMGetOperand(call, 2) : call));
  Id texel = module_intern(&e->module, SpvOpTypeVector, 0, OPERANDS(channel_type(e, image), 4));
  Indices *operands = start_operands(e, OPERANDS(operand_id(e, call, 0), operand_id(e, call, 1)));
  if (writes)
    vec_push(&e->unit->scratch, operands, emit_cast(e, operand_id(e, call, 2), plain, texel));
  for (unsigned mask = operands->count, i = mask; i < LLVMGetNumArgOperands(call); i++)
    vec_push(&e->unit->scratch, operands,
             i == mask ? (uint32_t)LLVMConstIntGetZExtValue(LLVMGetOperand(call, i))
                       : operand_id(e, call, i));
  if (writes || op == SpvOpImageRead)
    require_capability(&e->module, writes ? SpvCapabilityStorageImageWriteWithoutFormat
                                          : SpvCapabilityStorageImageReadWithoutFormat);
  if (writes)
    emit_statement(e, op, operands_in(operands));
  else
    define_value(e, call,
                 emit_cast(e, emit_value(e, op, texel, operands_in(operands)), texel, plain));
}

bool emit_image_call(Emitter *e, LLVMValueRef call) {
  const Callee *callee = callee_of_call(e->unit, call);
  if (callee->form == FORM_DESCRIPTOR) {
    define_value(e, call, emit_descriptor(e, call));
    return true;
  }
  SpvOp op = callee->op;
  if ((op != SpvOpImageSampleExplicitLod && op != SpvOpImageFetch && op != SpvOpImageRead &&
       op != SpvOpImageWrite) ||
      !is_shader_image(image_in(LLVMTypeOf(LLVMGetOperand(call, 0)))))
    return false;
  emit_texel_access(e, call, op);
  return true;
}
