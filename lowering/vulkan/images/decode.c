// The arguments are those of OpenCL C's "Image Read and Write Functions", with the extensions for
// mipmaps, depth and multisampling, or else the operands of SPIR-V's instructions.
#include "lowering/build/values.h"
#include "lowering/vulkan/images/images.h"

static LLVMTypeRef declared_type(const ImageUse *use, unsigned index) {
  return LLVMTypeOf(LLVMGetParam(LLVMGetCalledValue(use->call), index));
}

static LLVMValueRef optional(const ImageUse *use, unsigned index) {
  return index < use->callee->parameter_count ? operand(use->call, index) : NULL;
}

static Texel texel_of(LLVMTypeRef type, NumberClass number_class) {
  if (!is_integer(scalar_of(type)))
    return TEXEL_FLOAT;
  return number_class == CLASS_UNSIGNED ? TEXEL_UNSIGNED : TEXEL_SIGNED;
}

static LLVMValueRef argument_at(const ImageUse *use, unsigned position) {
  return position ? operand(use->call, position) : NULL;
}

// False for a sampler that is passed as its bits, which has no number.
static bool decode_transfer(ImageUse *use) {
  ImageArguments at = use->callee->image;
  use->action = at.texel ? ACTION_WRITE : ACTION_READ;
  use->sampler = argument_at(use, at.sampler);
  use->coordinate = argument_at(use, at.coordinate);
  use->value = argument_at(use, at.texel);
  for (unsigned i = 0; i < at.detail_count; i++)
    use->details[i] = argument_at(use, at.details + i);
  use->texel = texel_of(LLVMTypeOf(at.texel ? use->value : use->call), use->callee->result_class);
  return !at.sampler || is_handle_named(declared_type(use, at.sampler), "spirv.Sampler");
}

// OpImageRead, OpImageWrite and OpImageSampleExplicitLod, whose image operands begin at `mask`.
static bool decode_texel_instruction(ImageUse *use, unsigned mask) {
  enum {
    SIGNED = SpvImageOperandsSignExtendMask,
    UNSIGNED = SpvImageOperandsZeroExtendMask,
    DETAILS = SpvImageOperandsLodMask | SpvImageOperandsGradMask | SpvImageOperandsSampleMask,
  };
  const Callee *callee = use->callee;
  LLVMValueRef given = optional(use, mask);
  if (callee->parameter_count < mask || (given && !LLVMIsAConstantInt(given)))
    return false;
  uint64_t bits = given ? LLVMConstIntGetZExtValue(given) : 0;
  bool writes = callee->op == SpvOpImageWrite;
  NumberClass named = writes ? callee->parameters[2].number_class : callee->result_class;
  if (bits & (SIGNED | UNSIGNED))
    named = bits & SIGNED ? CLASS_SIGNED : CLASS_UNSIGNED;
  use->action = writes ? ACTION_WRITE : ACTION_READ;
  use->coordinate = operand(use->call, 1);
  use->value = writes ? operand(use->call, 2) : NULL;
  use->texel = texel_of(LLVMTypeOf(writes ? use->value : use->call), named);
  use->details[0] = optional(use, mask + 1);
  use->details[1] = optional(use, mask + 2);
  return !(bits & ~(uint64_t)(SIGNED | UNSIGNED | DETAILS));
}

static bool decode_instruction(Unit *unit, ImageUse *use) {
  switch (use->callee->op) {
  case SpvOpImageSampleExplicitLod:
    use->sampler = build_op_by(unit, LLVMLShr, use->image, SAMPLER_SHIFT);
    use->image = build_op_by(unit, LLVMAnd, use->image, (1 << SAMPLER_SHIFT) - 1);
    return decode_texel_instruction(use, 2);
  case SpvOpImageRead:
    return decode_texel_instruction(use, 2);
  case SpvOpImageWrite:
    return decode_texel_instruction(use, 3);
  case SpvOpImageQuerySize:
  case SpvOpImageQuerySizeLod:
    use->action = ACTION_SIZE;
    use->details[0] = optional(use, 1);
    return true;
  case SpvOpImageQueryLevels:
    use->action = ACTION_LEVELS;
    return true;
  case SpvOpImageQuerySamples:
    use->action = ACTION_SAMPLES;
    return true;
  case SpvOpImageQueryOrder:
    use->action = ACTION_CHANNEL_ORDER;
    return true;
  case SpvOpImageQueryFormat:
    use->action = ACTION_CHANNEL_TYPE;
    return true;
  default:
    return false;
  }
}

static bool decode_arguments(Unit *unit, ImageUse *use) {
  switch (use->callee->form) {
  case FORM_IMAGE_READ:
  case FORM_IMAGE_WRITE:
    return decode_transfer(use);
  case FORM_IMAGE_SIZE:
    use->action = ACTION_SIZE;
    return true;
  case FORM_RECIPE:
  case FORM_INSTRUCTION:
    return decode_instruction(unit, use);
  default:
    return false;
  }
}

static bool is_numeric(LLVMTypeRef type) {
  return (is_integer(scalar_of(type)) || is_float(scalar_of(type))) && lanes_of(type) <= 4;
}

static bool is_well_typed(const ImageUse *use) {
  LLVMTypeRef result = LLVMTypeOf(use->call), image = use->image_type;
  for (unsigned i = 0; i < use->callee->parameter_count; i++)
    if (!is_numeric(LLVMTypeOf(operand(use->call, i))))
      return false;
  if (use->action > ACTION_WRITE)
    return is_numeric(result) && is_integer(scalar_of(result));
  LLVMTypeRef coordinate = LLVMTypeOf(use->coordinate);
  return (use->action == ACTION_WRITE ? is_void(result) : is_numeric(result)) &&
         lanes_of(coordinate) >= image_dimensions(image) + image_parameter(image, IMAGE_IS_ARRAY) &&
         (use->sampler || is_integer(scalar_of(coordinate)));
}

bool decode_image_use(Unit *unit, ImageUse *use) {
  if (!is_builtin(use->callee) || !use->callee->parameter_count)
    return false;
  use->image_type = declared_type(use, 0);
  use->image = operand(use->call, 0);
  return (is_image(use->image_type) || is_handle_named(use->image_type, "spirv.SampledImage")) &&
         LLVMGetTargetExtTypeNumIntParams(use->image_type) == IMAGE_PARAMETER_COUNT &&
         decode_arguments(unit, use) && is_well_typed(use);
}
