// Reads, writes and sizes of images as OpenCL C's functions (OpenCL SPIR-V Environment, "Encoding
// Images").
#include "analysis/texels.h"
#include "import/spirv/calls.h"

enum { IMAGE_OPERAND, COORDINATE_OPERAND, TEXEL_OPERAND };

// Where the mask of image operands is; 0 for an instruction that moves no texel.
static unsigned mask_position(SpvOp op) {
  if (op == SpvOpImageWrite)
    return TEXEL_OPERAND + 1;
  return op == SpvOpImageRead || op == SpvOpImageSampleExplicitLod ? COORDINATE_OPERAND + 1 : 0;
}

static uint32_t image_operands(Importer *r) {
  unsigned position = mask_position(r->at.op);
  return position && position < r->at.count ? word_at(r, position) : 0;
}

// The sign that the instruction, or else the name of its texel, states; otherwise CLASS_OTHER.
static NumberClass stated_sign(Importer *r) {
  if (!mask_position(r->at.op))
    return CLASS_OTHER;
  uint32_t mask = image_operands(r);
  if (mask & (SpvImageOperandsSignExtendMask | SpvImageOperandsZeroExtendMask))
    return mask & SpvImageOperandsZeroExtendMask ? CLASS_UNSIGNED : CLASS_SIGNED;
  const char *name =
      entry_of(r, r->at.op == SpvOpImageWrite ? word_at(r, TEXEL_OPERAND) : r->at.result)->name;
  if (name && strcmp(name, UNSIGNED_TEXEL_NAME) == 0)
    return CLASS_UNSIGNED;
  return name && strcmp(name, SIGNED_TEXEL_NAME) == 0 ? CLASS_SIGNED : CLASS_OTHER;
}

bool has_unsigned_texels(Importer *r) { return stated_sign(r) == CLASS_UNSIGNED; }

void note_signless_texels(Importer *r) {
  if (!mask_position(r->at.op) || stated_sign(r) != CLASS_OTHER || has_signless_texels(r->unit))
    return;
  LLVMTypeRef texel =
      r->at.op == SpvOpImageWrite ? LLVMTypeOf(value_at(r, TEXEL_OPERAND)) : type_of_result(r);
  if (is_integer(scalar_of(texel)))
    LLVMAddNamedMetadataOperand(r->unit->module, SIGNLESS_TEXELS,
                                LLVMMetadataAsValue(r->unit->llvm, numbers_node(r, NULL, 0)));
}

static const char *texel_suffix(Importer *r, LLVMTypeRef texel) {
  if (is_integer(scalar_of(texel)))
    return has_unsigned_texels(r) ? "ui" : "i";
  return LLVMGetTypeKind(scalar_of(texel)) == LLVMHalfTypeKind ? "h" : "f";
}

static bool is_opencl_texel(LLVMTypeRef texel) {
  LLVMTypeKind kind = LLVMGetTypeKind(scalar_of(texel));
  return (lanes_of(texel) == 1 || lanes_of(texel) == 4) &&
         (is_integer_of(scalar_of(texel), 32) || kind == LLVMFloatTypeKind ||
          kind == LLVMHalfTypeKind);
}

// OpenCL C pads three lanes to four.
static Argument padded_at(Importer *r, unsigned index) {
  LLVMValueRef value = value_at(r, index);
  if (lanes_of(LLVMTypeOf(value)) == 3)
    value = build_shuffle(r->unit, value, LLVMConstNull(LLVMTypeOf(value)), (int[]){0, 1, 2, 3}, 4);
  return (Argument){.value = value};
}

// A level of zero is what the functions without one use.
static bool add_details(Importer *r, Call *call) {
  enum {
    DETAILS = SpvImageOperandsLodMask | SpvImageOperandsGradMask | SpvImageOperandsSampleMask,
    HINTS = SpvImageOperandsSignExtendMask | SpvImageOperandsZeroExtendMask |
            SpvImageOperandsNontemporalMask,
  };
  uint32_t mask = image_operands(r);
  for (unsigned i = mask_position(r->at.op) + 1; i < r->at.count; i++) {
    Argument detail = padded_at(r, i);
    if (!(mask & SpvImageOperandsLodMask && LLVMIsNull(detail.value)))
      pass_argument(r, call, detail);
  }
  return !(mask & ~(uint32_t)(DETAILS | HINTS));
}

static Argument image_at(Importer *r) {
  Argument image = argument_at(r, IMAGE_OPERAND);
  expect(r, image.handle && !image.pointee && is_image(image.handle));
  return image;
}

// SPIR-V keeps an OpSampledImage in sight of its uses.
static bool add_image_and_sampler(Importer *r, Call *call) {
  SpirvInstruction use = r->at, pair = spirv_definition(&r->module, word_at(r, IMAGE_OPERAND));
  if (pair.op != SpvOpSampledImage)
    return false;
  r->at = pair;
  pass_argument(r, call, image_at(r));
  pass_argument(r, call, argument_at(r, 1));
  r->at = use;
  return true;
}

static LLVMValueRef call_read(Importer *r) {
  LLVMTypeRef texel = type_of_result(r);
  if (!is_opencl_texel(texel))
    return NULL;
  Call call = {text(r, "read_image%s", texel_suffix(r, texel)), texel, .effects = HAS_EFFECTS};
  if (r->at.op == SpvOpImageRead)
    pass_argument(r, &call, image_at(r));
  else if (!add_image_and_sampler(r, &call))
    return NULL;
  pass_argument(r, &call, padded_at(r, COORDINATE_OPERAND));
  if (!add_details(r, &call))
    return NULL;
  // A depth is one number, and any other texel four.
  bool is_depth = image_parameter(call.arguments.items->handle, IMAGE_IS_DEPTH) == 1;
  call.result = is_depth ? scalar_of(texel) : LLVMVectorType(scalar_of(texel), 4);
  LLVMValueRef value = build_call(r, &call);
  return is_vector(texel) ? build_splat(r->unit, value, texel)
         : is_depth       ? value
                          : build_lane(r->unit, value, 0);
}

static LLVMValueRef call_write(Importer *r) {
  Argument texel = {value_at(r, TEXEL_OPERAND), .is_unsigned = has_unsigned_texels(r)};
  Call call = {text(r, "write_image%s", texel_suffix(r, LLVMTypeOf(texel.value))),
               type_of_result(r), .effects = HAS_EFFECTS};
  pass_argument(r, &call, image_at(r));
  pass_argument(r, &call, padded_at(r, COORDINATE_OPERAND));
  return is_opencl_texel(LLVMTypeOf(texel.value)) && add_details(r, &call)
             ? call_with(r, call, WITH(texel))
             : NULL;
}

// A lane for each dimension, and one more for the layers. Each level halves the dimensions.
static LLVMValueRef call_sizes(Importer *r) {
  static const char *const names[] = {"get_image_width", "get_image_height", "get_image_depth"};
  Unit *unit = r->unit;
  Argument image = image_at(r);
  LLVMTypeRef type = type_of_result(r);
  unsigned dimensions = image_dimensions(image.handle);
  expect(r, is_integer(scalar_of(type)) &&
                lanes_of(type) <= dimensions + !!image_parameter(image.handle, IMAGE_IS_ARRAY));
  LLVMValueRef level = r->at.count > 1 ? build_resize(unit, integer_at(r, 1), 32, false) : NULL;
  LLVMValueRef sizes = LLVMGetPoison(type);
  for (unsigned i = 0; i < lanes_of(type); i++) {
    Call call = i < dimensions
                    ? (Call){names[i], unit->i32, .effects = IS_PURE}
                    : (Call){"get_image_array_size", unit->size_type, .effects = IS_PURE};
    LLVMValueRef size = speculate(r, call_with(r, call, WITH(image)));
    if (level && !LLVMIsNull(level) && i < dimensions)
      size = build_binary(unit, "llvm.umax", build_op(unit, LLVMLShr, size, level),
                          const_integer(unit->i32, 1));
    size = speculate(r, build_resize(unit, size, width_of(unit, type), false));
    sizes = is_vector(type) ? speculate(r, build_with_lane(unit, sizes, i, size)) : size;
  }
  return sizes;
}

LLVMValueRef call_image_function(Importer *r) {
  switch (r->at.op) {
  case SpvOpImageRead:
  case SpvOpImageSampleExplicitLod:
    return call_read(r);
  case SpvOpImageWrite:
    return call_write(r);
  case SpvOpImageQuerySize:
  case SpvOpImageQuerySizeLod:
    return call_sizes(r);
  case SpvOpImage: {
    Call parts = {0};
    return add_image_and_sampler(r, &parts) ? parts.arguments.items->value : NULL;
  }
  default:
    return NULL;
  }
}
