// One image builtin as Vulkan's instructions. An image that is only read is a sampled image there,
// and any other a storage image.
#include "lowering/build/values.h"
#include "lowering/build/variables.h"
#include "lowering/vulkan/images/images.h"

// OpenCL's channel orders and types, from CL/cl.h. The three unsigned types are consecutive.
enum { CL_BGRA = 0x10B6, CL_UNORM_INT8 = 0x10D2, CL_UNSIGNED_INT8 = 0x10DA, UNSIGNED_TYPES = 3 };
enum {
  CHANNEL_ORDER = RESOURCE(ImageArgumentInfoChannelOrderPushConstant),
  CHANNEL_TYPE = RESOURCE(ImageArgumentInfoChannelDataTypePushConstant),
};

typedef struct Access {
  Unit *unit;
  const ImageUse *use;
  const Handle *image;
  LLVMTypeRef type, real;     // the image's, and float
  unsigned dimensions, lanes; // of a coordinate, without and with the layer
  bool is_sampled, is_multisampled, has_levels;
} Access;

static LLVMValueRef word(const Access *a, int64_t value) {
  return const_integer(a->unit->i32, value);
}

static LLVMTypeRef with_lanes(LLVMTypeRef scalar, unsigned lanes) {
  return lanes == 1 ? scalar : LLVMVectorType(scalar, lanes);
}

// The first `count` lanes; a missing one repeats the last.
static LLVMValueRef first_lanes(Unit *unit, LLVMValueRef value, unsigned count) {
  LLVMTypeRef type = LLVMTypeOf(value);
  if (!is_vector(type))
    return build_splat(unit, value, with_lanes(type, count));
  if (count == 1)
    return build_lane(unit, value, 0);
  int mask[4];
  for (unsigned i = 0; i < count; i++)
    mask[i] = (int)(i < lanes_of(type) ? i : lanes_of(type) - 1);
  return count == lanes_of(type) ? value : build_shuffle(unit, value, NULL, mask, count);
}

// `value` as `type`, in lanes and in width.
static LLVMValueRef convert(Unit *unit, LLVMValueRef value, LLVMTypeRef type, bool is_signed) {
  value = first_lanes(unit, value, lanes_of(type));
  return LLVMBuildCast(unit->builder, LLVMGetCastOpcode(value, is_signed, type, is_signed), value,
                       type, "");
}

// What the host says about an argument in a push constant.
static LLVMValueRef host_fact(const Access *a, const Handle *handle, ResourceKind kind) {
  Unit *unit = a->unit;
  const ImageKernel *kernel = a->use->kernel;
  uint32_t offset = ask_about_handle(unit, kernel->interface, kind, handle->argument->ordinal);
  return load_from_block(unit, kernel->push_constants, offset, unit->i32);
}

LLVMValueRef build_has_unsigned_format(Unit *unit, const ImageUse *use, const Handle *image) {
  LLVMValueRef type = host_fact(&(Access){.unit = unit, .use = use}, image, CHANNEL_TYPE);
  return build_icmp_to(unit, LLVMIntULT, build_op_by(unit, LLVMSub, type, CL_UNSIGNED_INT8),
                       UNSIGNED_TYPES);
}

// Converts a texel between OpenCL's order of channels and the bound image's, either way.
static LLVMValueRef reorder_channels(const Access *a, LLVMValueRef texel) {
  Unit *unit = a->unit;
  if (a->use->texel != TEXEL_FLOAT || !may_swap_red_and_blue(unit, a->type))
    return texel;
  LLVMValueRef is_bgra =
      build_icmp_to(unit, LLVMIntEQ, host_fact(a, a->image, CHANNEL_ORDER), CL_BGRA);
  LLVMValueRef has_bytes =
      build_icmp_to(unit, LLVMIntEQ, host_fact(a, a->image, CHANNEL_TYPE), CL_UNORM_INT8);
  LLVMValueRef swapped = build_shuffle(unit, texel, NULL, (int[]){2, 1, 0, 3}, 4);
  return build_select(unit, build_op(unit, LLVMAnd, is_bgra, has_bytes), swapped, texel);
}

static LLVMValueRef descriptor(const Access *a, LLVMTypeRef type, Descriptor where) {
  return build_named_call(a->unit, name_of_form(FORM_DESCRIPTOR), type,
                          ARGUMENTS(word(a, where.set), word(a, where.binding)));
}

static LLVMTypeRef texel_type(const Access *a, Texel texel) {
  return LLVMVectorType(texel == TEXEL_FLOAT ? a->real : a->unit->i32, 4);
}

static LLVMValueRef load_image(const Access *a, Texel texel) {
  unsigned parameters[IMAGE_PARAMETER_COUNT];
  for (ImageParameter i = 0; i < IMAGE_PARAMETER_COUNT; i++)
    parameters[i] = image_parameter(a->type, i);
  parameters[IMAGE_SAMPLED] = a->is_sampled ? IMAGE_WITH_SAMPLER : IMAGE_IN_STORAGE;
  parameters[IMAGE_FORMAT] = SpvImageFormatUnknown;
  LLVMTypeRef channel = scalar_of(texel_type(a, texel));
  LLVMTypeRef type = LLVMTargetExtTypeInContext(
      a->unit->llvm, texel == TEXEL_SIGNED ? "spirv.SignedImage" : "spirv.Image", &channel, 1,
      parameters, IMAGE_PARAMETER_COUNT);
  return descriptor(a, type, a->image->argument->descriptor);
}

// A lane for each dimension, and one more for the layers of an array.
static LLVMValueRef query_size(const Access *a, LLVMValueRef level) {
  Unit *unit = a->unit;
  LLVMValueRef image = load_image(a, a->image->texel);
  LLVMTypeRef type = with_lanes(unit->i32, a->lanes);
  if (!a->has_levels)
    return build_named_call(unit, "__spirv_ImageQuerySize", type, ARGUMENTS(image));
  return build_named_call(
      unit, "__spirv_ImageQuerySizeLod", type,
      ARGUMENTS(image, level ? convert(unit, level, unit->i32, true) : word(a, 0)));
}

static LLVMValueRef build_size(const Access *a) {
  Unit *unit = a->unit;
  const Callee *callee = a->use->callee;
  LLVMValueRef size = query_size(a, a->use->details[0]);
  if (callee->form != FORM_IMAGE_SIZE || a->lanes == 1)
    return size;
  if (callee->image_size == IMAGE_DIMENSIONS)
    return build_shuffle(unit, size, LLVMConstNull(LLVMTypeOf(size)), (int[]){0, 1, 2, 3},
                         a->dimensions == 3 ? 4 : 2);
  return build_lane(unit, size, image_size_lane(a->type, callee->image_size));
}

// `spatial` in the lanes of the dimensions, and the layer of `whole` after them.
static LLVMValueRef keep_layer(const Access *a, LLVMValueRef spatial, LLVMValueRef whole) {
  if (a->lanes == a->dimensions)
    return spatial;
  return build_with_lane(a->unit, spatial, a->dimensions,
                         build_lane(a->unit, whole, a->dimensions));
}

static LLVMValueRef texel_centre(const Access *a, LLVMValueRef corner) {
  return build_op(a->unit, LLVMFAdd, corner, const_real(LLVMTypeOf(corner), 0.5));
}

static LLVMValueRef has_bit(const Access *a, LLVMValueRef mask, int64_t bit) {
  return build_icmp_to(a->unit, LLVMIntNE, build_op_by(a->unit, LLVMAnd, mask, bit), 0);
}

static LLVMValueRef given_point(const Access *a) {
  return convert(a->unit, a->use->coordinate, with_lanes(a->real, a->lanes), true);
}

static bool is_bound_normalized(const Handle *image, const Handle *sampler) {
  return sampler->is_normalized || needs_normalized_coordinates(image->type);
}

bool divides_by_size(const Handle *image, const Handle *sampler) {
  return is_bound_normalized(image, sampler) &&
         (sampler->argument || !(sampler->number & SAMPLER_NORMALIZED));
}

// Without a linear filter a coordinate becomes its texel's centre, so that rounding cannot move it
// to another.
static Sampling sample_at(const Access *a, const Handle *sampler, LLVMValueRef point,
                          bool is_centred) {
  Unit *unit = a->unit;
  LLVMValueRef mask = sampler->argument ? host_fact(a, sampler, RESOURCE_SAMPLER_MASK)
                                        : word(a, sampler->number - FIRST_LITERAL);
  LLVMValueRef exact = point;
  if (!is_centred)
    exact = build_select(unit, has_bit(a, mask, SAMPLER_LINEAR), point,
                         texel_centre(a, build_unary(unit, "llvm.floor", point)));
  LLVMValueRef size = convert(unit, query_size(a, NULL), LLVMTypeOf(point), false);
  return (Sampling){point, size, build_op(unit, LLVMFDiv, exact, size), mask};
}

static LLVMValueRef load_sampled_image(const Access *a, const Handle *sampler, bool normalized) {
  Unit *unit = a->unit;
  LLVMValueRef image = load_image(a, a->use->texel);
  uint32_t mask = (sampler->number - FIRST_LITERAL) | (normalized ? SAMPLER_NORMALIZED : 0);
  LLVMValueRef loaded = descriptor(a, sampler->type,
                                   sampler->argument ? sampler->argument->descriptor
                                                     : share_literal_sampler(unit, mask));
  LLVMTypeRef inner = LLVMTypeOf(image);
  return build_named_call(
      unit, "__spirv_SampledImage",
      LLVMTargetExtTypeInContext(unit->llvm, "spirv.SampledImage", &inner, 1, NULL, 0),
      ARGUMENTS(image, loaded));
}

static LLVMValueRef build_sample(const Access *a, const Handle *sampler) {
  Unit *unit = a->unit;
  const ImageUse *use = a->use;
  LLVMValueRef given = given_point(a);
  bool is_centred = is_integer(scalar_of(LLVMTypeOf(use->coordinate)));
  bool normalized = is_bound_normalized(a->image, sampler);
  // Nearest filtering takes the floor (Vulkan, "Unnormalized Texel Coordinate Operations").
  bool takes_floor = !normalized && !sampler->argument && !(sampler->number & SAMPLER_LINEAR);
  LLVMValueRef point = is_centred && !takes_floor ? texel_centre(a, given) : given;
  if (divides_by_size(a->image, sampler)) {
    Sampling sampling = sample_at(a, sampler, point, is_centred);
    point =
        build_select(unit, has_bit(a, sampling.mask, SAMPLER_NORMALIZED), point, sampling.divided);
  }

  LLVMValueRef operands[] = {NULL, keep_layer(a, point, given), word(a, SpvImageOperandsLodMask),
                             LLVMConstNull(a->real), NULL};
  if (use->details[1])
    operands[2] = word(a, SpvImageOperandsGradMask);
  for (unsigned i = 0; i < COUNT_OF(use->details) && use->details[i]; i++)
    operands[3 + i] = convert(unit, use->details[i],
                              with_lanes(a->real, use->details[1] ? a->dimensions : 1), true);
  operands[0] = load_sampled_image(a, sampler, normalized);
  return build_named_call(unit, "__spirv_ImageSampleExplicitLod", texel_type(a, use->texel),
                          operands, use->details[1] ? 5 : 4);
}

// A read without a sampler, or a write.
static LLVMValueRef build_transfer(const Access *a) {
  Unit *unit = a->unit;
  const ImageUse *use = a->use;
  LLVMTypeRef texel = texel_type(a, use->texel);
  LLVMValueRef operands[5] = {
      NULL, convert(unit, use->coordinate, with_lanes(unit->i32, a->lanes), true)};
  unsigned count = 2;
  if (use->value)
    operands[count++] =
        reorder_channels(a, convert(unit, use->value, texel, use->texel == TEXEL_SIGNED));
  LLVMValueRef detail =
      use->details[0] ? convert(unit, use->details[0], unit->i32, true) : word(a, 0);
  if (a->is_multisampled || a->has_levels) {
    operands[count++] = word(a, image_detail_mask(a->type, 1));
    operands[count++] = detail;
  } else if (!LLVMIsNull(detail)) {
    unit_error(unit, function_of(use->call), "Vulkan can write only the first level of an image");
  }
  operands[0] = load_image(a, use->texel);
  if (use->value)
    return build_named_call(unit, "__spirv_ImageWrite", LLVMTypeOf(use->call), operands, count);
  const char *name = a->is_sampled ? "__spirv_ImageFetch" : "__spirv_ImageRead";
  return reorder_channels(a, build_named_call(unit, name, texel, operands, count));
}

// A read without a sampler is defined as one with this sampler (OpenCL C, "Built-in Image
// Sampler-less Read Functions"). An array stays with the sampler, which clamps its layer.
static bool needs_sampler(const Access *a, const Handle *sampler) {
  return sampler->argument || a->lanes > a->dimensions || a->use->details[0] ||
         !is_integer(scalar_of(LLVMTypeOf(a->use->coordinate))) ||
         sampler->number & (SAMPLER_NORMALIZED | SAMPLER_ADDRESSING | SAMPLER_LINEAR);
}

static LLVMValueRef build_count(const Access *a, const char *query, bool applies) {
  return applies ? build_named_call(a->unit, query, a->unit->i32,
                                    ARGUMENTS(load_image(a, a->image->texel)))
                 : word(a, 1);
}

// The host gives OpenCL's constants, and the instructions give SPIR-V's.
static LLVMValueRef build_channel_fact(const Access *a, ResourceKind kind) {
  const Callee *callee = a->use->callee;
  return build_op_by(a->unit, LLVMSub, host_fact(a, a->image, kind),
                     callee->form == FORM_INSTRUCTION ? first_channel_constant(callee->op) : 0);
}

static LLVMValueRef build_action(const Access *a, const Handle *sampler) {
  switch (a->use->action) {
  case ACTION_SIZE:
    return build_size(a);
  case ACTION_LEVELS:
    return build_count(a, "__spirv_ImageQueryLevels", a->has_levels);
  case ACTION_SAMPLES:
    return build_count(a, "__spirv_ImageQuerySamples", a->is_multisampled);
  case ACTION_CHANNEL_ORDER:
    return build_channel_fact(a, CHANNEL_ORDER);
  case ACTION_CHANNEL_TYPE:
    return build_channel_fact(a, CHANNEL_TYPE);
  default:
    return sampler && needs_sampler(a, sampler) ? build_sample(a, sampler) : build_transfer(a);
  }
}

static Access access_to(Unit *unit, const ImageUse *use, const Handle *image) {
  LLVMTypeRef type = image->type;
  Access a = {unit,
              use,
              image,
              type,
              LLVMFloatTypeInContext(unit->llvm),
              .dimensions = image_dimensions(type),
              .lanes = image_dimensions(type) + image_parameter(type, IMAGE_IS_ARRAY),
              .is_sampled = image_parameter(type, IMAGE_ACCESS) == SpvAccessQualifierReadOnly,
              .is_multisampled = image_parameter(type, IMAGE_IS_MULTISAMPLED)};
  a.has_levels =
      a.is_sampled && !a.is_multisampled && image_parameter(type, IMAGE_DIM) != SpvDimBuffer;
  return a;
}

Sampling build_sampling(Unit *unit, const ImageUse *use, const Handle *image,
                        const Handle *sampler) {
  Access a = access_to(unit, use, image);
  return sample_at(&a, sampler, given_point(&a), false);
}

LLVMValueRef build_image_access(Unit *unit, const ImageUse *use, const Handle *image,
                                const Handle *sampler) {
  LLVMTypeRef type = image->type;
  unsigned access = image_parameter(type, IMAGE_ACCESS);
  Access a = access_to(unit, use, image);
  if ((sampler && !a.has_levels) || (use->action == ACTION_WRITE && a.is_sampled) ||
      (use->action == ACTION_READ && access == SpvAccessQualifierWriteOnly) ||
      (use->callee->form == FORM_IMAGE_SIZE &&
       !image_has_size(type, use->callee->image_size, LLVMTypeOf(use->call)))) {
    unit_error(unit, function_of(use->call), "%s does not apply to this kind of image",
               use->callee->name);
    return NULL;
  }
  LLVMValueRef value = build_action(&a, sampler);
  return use->action == ACTION_WRITE
             ? NULL
             : convert(unit, value, LLVMTypeOf(use->call), use->texel == TEXEL_SIGNED);
}
