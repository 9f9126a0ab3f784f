#include "analysis/signature.h"

#include "analysis/handles.h"
#include "utils/llvm/extras.h"

#include <spirv/unified1/spirv.h>

enum { OF_INTEGERS = 1, OF_FLOATS = 2, ITS_CLASS = 4 };
enum { ANY_WIDTH = 8 | 16 | 32 | 64 };

// Sets of numbers of lanes, in which a scalar has one.
enum {
  ONE = 1 << 1,
  FEW = ONE | 1 << 2 | 1 << 3 | 1 << 4,
  POWERS = 1 << 2 | 1 << 4 | 1 << 8 | 1 << 16,
  VECTORS = POWERS | 1 << 3,
  ANY_LANES = ONE | VECTORS,
};

static const struct Numbers {
  uint8_t kinds, widths;
  unsigned lanes;
} numbers[TYPE_RULE_COUNT] = {
    [GENTYPE] = {ITS_CLASS, ANY_WIDTH, ANY_LANES},
    [NUMBERS] = {ITS_CLASS, ANY_WIDTH, ANY_LANES},
    [NUMBER_PER_LANE] = {ITS_CLASS, ANY_WIDTH, ANY_LANES},
    [NUMBER] = {ITS_CLASS, ANY_WIDTH, ONE},
    [UP_TO_4_NUMBERS] = {ITS_CLASS, ANY_WIDTH, FEW},
    [THREE_OR_4_NUMBERS] = {ITS_CLASS, ANY_WIDTH, 1 << 3 | 1 << 4},
    [VECTOR] = {OF_INTEGERS | OF_FLOATS, ANY_WIDTH, VECTORS},
    [INTEGERS] = {OF_INTEGERS, ANY_WIDTH, ANY_LANES},
    [INTEGER] = {OF_INTEGERS, ANY_WIDTH, ONE},
    [TRUTH] = {OF_INTEGERS, ANY_WIDTH | 1, ONE},
    [INTS] = {OF_INTEGERS, 32, ANY_LANES},
    [INT] = {OF_INTEGERS, 32, ONE},
    [LONG] = {OF_INTEGERS, 64, ONE},
    [INT2] = {OF_INTEGERS, 32, 1 << 2},
    [INT4] = {OF_INTEGERS, 32, 1 << 4},
    [CHAR4] = {OF_INTEGERS, 8, 1 << 4},
    [INT_PER_LANE_OR_ONE] = {OF_INTEGERS, 32, ANY_LANES},
    [TRUTH_PER_LANE_OF_FIRST] = {OF_INTEGERS, ANY_WIDTH | 1, ANY_LANES},
    [INT_PER_LANE_OF_FIRST] = {OF_INTEGERS, 32, ANY_LANES},
    [INTEGERS_LIKE_RESULT] = {OF_INTEGERS, ANY_WIDTH, ANY_LANES},
    [HALF_WIDTH_OF_RESULT] = {OF_INTEGERS, ANY_WIDTH, ANY_LANES},
    [INTEGER_PER_LANE] = {OF_INTEGERS, ANY_WIDTH | 1, ANY_LANES},
    [REALS] = {OF_FLOATS, ANY_WIDTH, ANY_LANES},
    [REAL_PER_LANE] = {OF_FLOATS, ANY_WIDTH, ANY_LANES},
    [FLOAT] = {OF_FLOATS, 32, ONE},
    [FLOAT_VECTOR] = {OF_FLOATS, 32, VECTORS},
    [FLOAT_OR_DOUBLE] = {OF_FLOATS, 32 | 64, ONE},
    [FLOAT_OR_DOUBLE_VECTOR] = {OF_FLOATS, 32 | 64, VECTORS},
    [SHUFFLE_RESULT] = {OF_INTEGERS | OF_FLOATS, ANY_WIDTH, POWERS},
    [SHUFFLE_SOURCE] = {OF_INTEGERS | OF_FLOATS, ANY_WIDTH, POWERS},
    [TEXEL] = {OF_INTEGERS | OF_FLOATS, 16 | 32, ONE | 1 << 4},
    [COORDINATE] = {OF_INTEGERS | OF_FLOATS, 32, FEW},
    [INT_COORDINATE] = {OF_INTEGERS, 32, FEW},
    [GRADIENT] = {OF_FLOATS, 32, FEW},
};

typedef struct Matcher {
  const Unit *unit;
  const Declared *declared;
  LLVMTypeRef result, first, previous;
} Matcher;

static unsigned count_rules(const TypeRule *rules, unsigned most) {
  unsigned count = 0;
  while (count < most && rules[count] != NO_PARAMETER)
    count++;
  return count;
}

unsigned required_parameters(const Signature *signature) {
  return count_rules(signature->required, MOST_REQUIRED);
}

TypeRule parameter_rule(const Signature *signature, unsigned parameter) {
  if (parameter < MOST_REQUIRED && signature->required[parameter] != NO_PARAMETER)
    return signature->required[parameter];
  unsigned at = parameter - required_parameters(signature);
  return at < count_rules(signature->optional, MOST_OPTIONAL) ? signature->optional[at] : ANY_TYPE;
}

// 0 for what is no number.
static unsigned width_of_number(const Unit *unit, LLVMTypeRef type) {
  type = scalar_of(type);
  if (is_integer(type))
    return LLVMGetIntTypeWidth(type);
  return is_float(type) ? 8 * (unsigned)size_of(unit, type) : 0;
}

static bool is_among(const Matcher *matcher, struct Numbers set, LLVMTypeRef type) {
  if (set.kinds == ITS_CLASS)
    set.kinds = matcher->declared->takes_integers * OF_INTEGERS |
                matcher->declared->takes_floats * OF_FLOATS;
  unsigned width = width_of_number(matcher->unit, type), lanes = lanes_of(type);
  return set.kinds & (is_integer(scalar_of(type)) ? OF_INTEGERS : OF_FLOATS) &&
         is_power_of_two(width) && set.widths & width && lanes <= 16 && set.lanes >> lanes & 1 &&
         (lanes > 1 || !is_vector(type));
}

// The type of a handle, though it may be declared as a pointer; NULL for anything else.
static LLVMTypeRef handle_at(const Matcher *matcher, unsigned parameter, LLVMTypeRef type) {
  if (LLVMGetTypeKind(type) == LLVMTargetExtTypeKind)
    return type;
  return is_pointer(type) ? matcher->declared->parameters[parameter].handle : NULL;
}

static LLVMTypeRef image_in(const Matcher *matcher) {
  LLVMTypeRef image = matcher->first ? handle_at(matcher, 0, matcher->first) : NULL;
  return image && is_image(image) &&
                 LLVMGetTargetExtTypeNumIntParams(image) == IMAGE_PARAMETER_COUNT
             ? image
             : NULL;
}

// OpenCL C pads three lanes to four.
static bool fits_image(const Matcher *matcher, TypeRule rule, LLVMTypeRef type) {
  LLVMTypeRef image = image_in(matcher);
  if (!image)
    return false;
  if (rule == TEXEL)
    return is_vector(type) || type == LLVMFloatTypeInContext(matcher->unit->llvm);
  unsigned wanted =
      image_dimensions(image) + (rule != GRADIENT && image_parameter(image, IMAGE_IS_ARRAY));
  return lanes_of(type) == wanted || (wanted == 3 && lanes_of(type) == 4);
}

// What a rule of numbers asks beyond its row of the table.
static bool fits_others(const Matcher *matcher, TypeRule rule, LLVMTypeRef type) {
  LLVMTypeRef result = matcher->result;
  bool has_its_lanes = lanes_of(type) == lanes_of(result);
  switch (rule) {
  case GENTYPE:
    return type == result || type == scalar_of(result);
  case INT_PER_LANE_OR_ONE:
    return has_its_lanes || !is_vector(type);
  case NUMBER_PER_LANE:
  case INTEGER_PER_LANE:
  case REAL_PER_LANE:
    return has_its_lanes;
  case TRUTH_PER_LANE_OF_FIRST:
  case INT_PER_LANE_OF_FIRST:
    return matcher->first && lanes_of(type) == lanes_of(matcher->first);
  case INTEGERS_LIKE_RESULT:
  case HALF_WIDTH_OF_RESULT:
    return has_its_lanes && width_of_number(matcher->unit, type)
                                    << (rule == HALF_WIDTH_OF_RESULT) ==
                                width_of_number(matcher->unit, result);
  case SHUFFLE_SOURCE:
    return scalar_of(type) == scalar_of(result);
  case TEXEL:
  case COORDINATE:
  case INT_COORDINATE:
  case GRADIENT:
    return fits_image(matcher, rule, type);
  default:
    return true;
  }
}

static bool fits_pointer(const Matcher *matcher, TypeRule rule, AddressSpace space) {
  bool is_written =
      rule == POINTER_TO_RESULT || rule == POINTER_TO_INTS ||
      ((rule == POINTER_TO_ELEMENT || rule == POINTER_TO_HALF) && is_void(matcher->result));
  if (rule == GENERIC_POINTER || rule == GENERIC_POINTER_TO_CHAR)
    return space == SPACE_GENERIC;
  if (rule == GLOBAL_POINTER)
    return space == SPACE_GLOBAL || space == SPACE_DEVICE || space == SPACE_HOST;
  if (rule == NAMED_SPACE_POINTER)
    return space != SPACE_GENERIC && space != SPACE_CONSTANT;
  return !is_written || space != SPACE_CONSTANT;
}

static bool fits_rule(const Matcher *matcher, TypeRule rule, unsigned parameter, LLVMTypeRef type) {
  if (numbers[rule].kinds)
    return is_among(matcher, numbers[rule], type) && fits_others(matcher, rule, type);
  switch (rule) {
  case ANY_TYPE:
    return true;
  case LIKE_RESULT:
    return type == matcher->result;
  case LIKE_FIRST:
    return type == matcher->first;
  case LIKE_PREVIOUS:
    return type == matcher->previous;
  case SCALAR_OF_FIRST:
    return matcher->first && type == scalar_of(matcher->first);
  case VOID:
    return is_void(type);
  case SIZE_T:
    return type == matcher->unit->size_type;
  case HANDLE:
    return LLVMGetTypeKind(type) == LLVMTargetExtTypeKind || is_pointer(type);
  case IMAGE:
    return image_in(matcher);
  case SAMPLER: { // SPIR 1.2 passes a sampler as its bits
    LLVMTypeRef handle = type == matcher->unit->i32
                             ? matcher->declared->parameters[parameter].handle
                             : handle_at(matcher, parameter, type);
    LLVMTypeRef image = image_in(matcher);
    return handle && is_handle_named(handle, "spirv.Sampler") && image &&
           !image_parameter(image, IMAGE_IS_MULTISAMPLED) &&
           image_parameter(image, IMAGE_DIM) != SpvDimBuffer;
  }
  default:
    return is_pointer(type) &&
           fits_pointer(matcher, rule, (AddressSpace)LLVMGetPointerAddressSpace(type));
  }
}

bool fits_signature(const Unit *unit, const Declared *declared, const Signature *signature,
                    unsigned extra) {
  unsigned count = LLVMCountParamTypes(declared->type), least = required_parameters(signature);
  unsigned most = least + count_rules(signature->optional, MOST_OPTIONAL) + extra;
  if (count < least || (count > most && !signature->is_variadic))
    return false;
  Matcher matcher = {unit, declared, LLVMGetReturnType(declared->type),
                     count ? llvm_contained_type(declared->type, 1) : NULL, NULL};
  for (unsigned i = 0; i < count; i++) {
    LLVMTypeRef type = llvm_contained_type(declared->type, 1 + i);
    if (!fits_rule(&matcher, parameter_rule(signature, i), i, type))
      return false;
    matcher.previous = type;
  }
  return fits_rule(&matcher, signature->result, 0, matcher.result);
}
