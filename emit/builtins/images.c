// Images and samplers (OpenCL SPIR-V Environment, "Image Addressing and Filtering" and
// "Encoding Images").
#include "emit/builtins/builtins.h"

#include "analysis/texels.h"

static Id handle_id(Emitter *e, LLVMValueRef call, unsigned index) {
  LLVMValueRef handle = LLVMGetOperand(call, index);
  return value_as(e, handle, inferred_type(e, handle));
}

// OpenCL C's bits: 0 is CLK_NORMALIZED_COORDS_TRUE, 1 to 3 are the addressing mode in SPIR-V's own
// order, and 5 is CLK_FILTER_LINEAR.
static Id literal_sampler_id(Emitter *e, LLVMValueRef call, unsigned index) {
  uint32_t bits = literal_argument(e, call, index), addressing = bits >> 1 & 7;
  if (addressing > SpvSamplerAddressingModeRepeatMirrored)
    return refuse(e, "%u does not describe a sampler", bits);
  // In its OpenCL environments, spirv-val takes LiteralSampler only beside ImageBasic.
  require_capability(&e->module, SpvCapabilityImageBasic);
  require_capability(&e->module, SpvCapabilityLiteralSampler);
  return module_intern(&e->module, SpvOpConstantSampler,
                       type_id(e, opencl_handle_named(e->unit, "sampler")),
                       OPERANDS(addressing, bits & 1, bits >> 5 & 1));
}

static Id sampler_id(Emitter *e, LLVMValueRef call, const Callee *callee) {
  unsigned index = callee->image.sampler;
  if (is_integer(argument_type(call, index))) // SPIR 1.2 passes a sampler as its bits
    return literal_sampler_id(e, call, index);
  if (!is_handle_named(handle_type_of(e, LLVMGetOperand(call, index)), "spirv.Sampler"))
    return refuse(e, "%s needs a sampler", callee->name);
  return handle_id(e, call, index);
}

// The image type of the call's first argument; NULL after an error.
static LLVMTypeRef image_of(Emitter *e, LLVMValueRef call, const Callee *callee) {
  LLVMTypeRef type = handle_type_of(e, LLVMGetOperand(call, 0));
  if (!is_handle_named(type, "spirv.Image"))
    refuse(e, "%s needs an image of type target(\"spirv.Image\")", callee->name);
  return type_id(e, type) && !e->unit->error ? type : NULL;
}

// OpenCL C pads the gradients of a 3D image to four lanes.
static Id image_operand_id(Emitter *e, LLVMValueRef call, unsigned index) {
  Id id = operand_id(e, call, index);
  LLVMTypeRef type = argument_type(call, index);
  if (lanes_of(type) != 4)
    return id;
  return emit_value(e, SpvOpVectorShuffle, type_id(e, LLVMVectorType(scalar_of(type), 3)),
                    OPERANDS(id, id, 0, 1, 2));
}

static void push_details(Emitter *e, LLVMValueRef call, ImageArguments at, Indices *operands) {
  if (!at.detail_count)
    return;
  uint32_t mask = image_detail_mask(handle_type_of(e, LLVMGetOperand(call, 0)), at.detail_count);
  if (mask != SpvImageOperandsSampleMask)
    require_capability(&e->module, SpvCapabilityImageMipmap);
  vec_push(&e->unit->scratch, operands, mask);
  for (unsigned i = 0; i < at.detail_count; i++)
    vec_push(&e->unit->scratch, operands, image_operand_id(e, call, at.details + i));
}

// Keeps the sign of an integer texel for whoever reads the module back.
static Id name_texel(Emitter *e, Id texel, LLVMTypeRef type, const Callee *callee) {
  if (is_integer(scalar_of(type)))
    module_name(&e->module, texel,
                callee->result_class == CLASS_UNSIGNED ? UNSIGNED_TEXEL_NAME : SIGNED_TEXEL_NAME);
  return texel;
}

// A sample always has four lanes; a depth is the first.
static Id emit_sample(Emitter *e, LLVMValueRef call, const Callee *callee, LLVMTypeRef image) {
  LLVMTypeRef type = LLVMTypeOf(call);
  Id sampler = sampler_id(e, call, callee);
  Id sampled_type =
      module_intern(&e->module, SpvOpTypeSampledImage, 0, OPERANDS(type_id(e, image)));
  Id sampled =
      emit_value(e, SpvOpSampledImage, sampled_type, OPERANDS(handle_id(e, call, 0), sampler));
  Indices *operands =
      start_operands(e, OPERANDS(sampled, operand_id(e, call, callee->image.coordinate)));
  push_details(e, call, callee->image, operands);
  if (!callee->image.detail_count)
    push_operands(&e->unit->scratch, operands,
                  OPERANDS(SpvImageOperandsLodMask,
                           constant_id(e, LLVMConstNull(LLVMFloatTypeInContext(e->unit->llvm)))));
  Id texel = emit_value(e, SpvOpImageSampleExplicitLod,
                        type_id(e, LLVMVectorType(scalar_of(type), 4)), operands_in(operands));
  name_texel(e, texel, type, callee);
  return is_vector(type)
             ? texel
             : emit_value(e, SpvOpCompositeExtract, type_id(e, type), OPERANDS(texel, 0));
}

Id emit_image_read(Emitter *e, LLVMValueRef call, const Callee *callee) {
  LLVMTypeRef image = image_of(e, call, callee);
  if (!image)
    return 0;
  if (callee->image.sampler)
    return emit_sample(e, call, callee, image);
  Indices *operands = start_operands(
      e, OPERANDS(handle_id(e, call, 0), operand_id(e, call, callee->image.coordinate)));
  push_details(e, call, callee->image, operands);
  LLVMTypeRef type = LLVMTypeOf(call);
  return name_texel(e, emit_value(e, SpvOpImageRead, type_id(e, type), operands_in(operands)), type,
                    callee);
}

Id emit_image_write(Emitter *e, LLVMValueRef call, const Callee *callee) {
  if (!image_of(e, call, callee))
    return 0;
  LLVMTypeRef type = argument_type(call, callee->image.texel);
  Id texel = operand_id(e, call, callee->image.texel);
  if (is_integer(scalar_of(type))) // a copy, since the value may have other uses
    texel = name_texel(e, emit_value(e, SpvOpCopyObject, type_id(e, type), OPERANDS(texel)), type,
                       callee);
  Indices *operands = start_operands(
      e, OPERANDS(handle_id(e, call, 0), operand_id(e, call, callee->image.coordinate), texel));
  push_details(e, call, callee->image, operands);
  emit_statement(e, SpvOpImageWrite, operands_in(operands));
  return 0;
}

// A lane for each dimension, and one more for the layers of an array.
static Id query_size(Emitter *e, LLVMValueRef call, LLVMTypeRef image, unsigned *lanes) {
  SpvDim dim = (SpvDim)image_parameter(image, IMAGE_DIM);
  *lanes = image_dimensions(image) + image_parameter(image, IMAGE_IS_ARRAY);
  Id type = type_id(e, *lanes > 1 ? LLVMVectorType(e->unit->i32, *lanes) : e->unit->i32);
  if (dim == SpvDimBuffer || image_parameter(image, IMAGE_IS_MULTISAMPLED))
    return emit_value(e, SpvOpImageQuerySize, type, OPERANDS(handle_id(e, call, 0)));
  return emit_value(e, SpvOpImageQuerySizeLod, type,
                    OPERANDS(handle_id(e, call, 0), word_id(e, 0)));
}

Id emit_image_size(Emitter *e, LLVMValueRef call, const Callee *callee) {
  LLVMTypeRef image = image_of(e, call, callee), type = LLVMTypeOf(call), i32 = e->unit->i32;
  if (!image)
    return 0;
  if (!image_has_size(image, callee->image_size, type))
    return refuse(e, "%s does not apply to this kind of image", callee->name);
  unsigned lanes;
  Id size = query_size(e, call, image, &lanes);
  if (callee->image_size == IMAGE_DIMENSIONS) {
    const uint32_t operands[] = {size, integer_id(e, LLVMVectorType(i32, 2), 0), 0, 1, 2, 3};
    return emit_value(e, SpvOpVectorShuffle, type_id(e, type),
                      (Operands){operands, lanes_of(type) == 2 ? 4 : 6});
  }
  if (lanes > 1)
    size = emit_value(e, SpvOpCompositeExtract, type_id(e, i32),
                      OPERANDS(size, image_size_lane(image, callee->image_size)));
  return emit_resize(e, size, i32, type, false);
}

Id emit_sampler(Emitter *e, LLVMValueRef call, const Callee *callee) {
  if (!is_handle_named(handle_type_of(e, call), "spirv.Sampler"))
    return refuse(e, "%s must give a sampler", callee->name);
  return literal_sampler_id(e, call, 0);
}
