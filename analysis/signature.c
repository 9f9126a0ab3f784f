#include "analysis/signature.h"

#include "analysis/handles.h"
#include "utils/llvm/extras.h"

#include <spirv/unified1/spirv.h>

enum { INTEGERS = 1, FLOATS = 2, ITS_CLASS = 4 };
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
  unsigned kinds, widths, lanes;
} numbers[128] = {
    ['g'] = {ITS_CLASS, ANY_WIDTH, ANY_LANES},
    ['a'] = {ITS_CLASS, ANY_WIDTH, ANY_LANES},
    ['A'] = {ITS_CLASS, ANY_WIDTH, ANY_LANES},
    ['s'] = {ITS_CLASS, ANY_WIDTH, ONE},
    ['q'] = {ITS_CLASS, ANY_WIDTH, FEW},
    ['c'] = {ITS_CLASS, ANY_WIDTH, 1 << 3 | 1 << 4},
    ['V'] = {INTEGERS | FLOATS, ANY_WIDTH, VECTORS},
    ['I'] = {INTEGERS, ANY_WIDTH, ANY_LANES},
    ['i'] = {INTEGERS, ANY_WIDTH, ONE},
    ['b'] = {INTEGERS, ANY_WIDTH | 1, ONE},
    ['W'] = {INTEGERS, 32, ANY_LANES},
    ['w'] = {INTEGERS, 32, ONE},
    ['y'] = {INTEGERS, 64, ONE},
    ['2'] = {INTEGERS, 32, 1 << 2},
    ['4'] = {INTEGERS, 32, 1 << 4},
    ['8'] = {INTEGERS, 8, 1 << 4},
    ['n'] = {INTEGERS, 32, ANY_LANES},
    ['L'] = {INTEGERS, ANY_WIDTH | 1, ANY_LANES},
    ['l'] = {INTEGERS, 32, ANY_LANES},
    ['m'] = {INTEGERS, ANY_WIDTH, ANY_LANES},
    ['h'] = {INTEGERS, ANY_WIDTH, ANY_LANES},
    ['J'] = {INTEGERS, ANY_WIDTH | 1, ANY_LANES},
    ['R'] = {FLOATS, ANY_WIDTH, ANY_LANES},
    ['O'] = {FLOATS, ANY_WIDTH, ANY_LANES},
    ['f'] = {FLOATS, 32, ONE},
    ['F'] = {FLOATS, 32, VECTORS},
    ['d'] = {FLOATS, 32 | 64, ONE},
    ['D'] = {FLOATS, 32 | 64, VECTORS},
    ['U'] = {INTEGERS | FLOATS, ANY_WIDTH, POWERS},
    ['u'] = {INTEGERS | FLOATS, ANY_WIDTH, POWERS},
    ['t'] = {INTEGERS | FLOATS, 16 | 32, ONE | 1 << 4},
    ['k'] = {INTEGERS | FLOATS, 32, FEW},
    ['X'] = {INTEGERS, 32, FEW},
    ['j'] = {FLOATS, 32, FEW},
};

typedef struct Matcher {
  const Unit *unit;
  const Declared *declared;
  LLVMTypeRef result, first, previous;
} Matcher;

char signature_letter(const char *signature, unsigned parameter) {
  const char *letters = parameter_letters(signature);
  size_t at = parameter + (parameter >= strcspn(letters, "|"));
  return at < strlen(letters) ? letters[at] : '*';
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
    set.kinds =
        matcher->declared->takes_integers * INTEGERS | matcher->declared->takes_floats * FLOATS;
  unsigned width = width_of_number(matcher->unit, type), lanes = lanes_of(type);
  return set.kinds & (is_integer(scalar_of(type)) ? INTEGERS : FLOATS) && is_power_of_two(width) &&
         set.widths & width && lanes <= 16 && set.lanes >> lanes & 1 &&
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
static bool fits_image(const Matcher *matcher, char letter, LLVMTypeRef type) {
  LLVMTypeRef image = image_in(matcher);
  if (!image)
    return false;
  if (letter == 't')
    return is_vector(type) || type == LLVMFloatTypeInContext(matcher->unit->llvm);
  unsigned wanted =
      image_dimensions(image) + (letter != 'j' && image_parameter(image, IMAGE_IS_ARRAY));
  return lanes_of(type) == wanted || (wanted == 3 && lanes_of(type) == 4);
}

// What a letter of numbers asks beyond its row of the table.
static bool fits_others(const Matcher *matcher, char letter, LLVMTypeRef type) {
  LLVMTypeRef result = matcher->result;
  bool has_its_lanes = lanes_of(type) == lanes_of(result);
  switch (letter) {
  case 'g':
    return type == result || type == scalar_of(result);
  case 'n':
    return has_its_lanes || !is_vector(type);
  case 'A':
  case 'J':
  case 'O':
    return has_its_lanes;
  case 'L':
  case 'l':
    return matcher->first && lanes_of(type) == lanes_of(matcher->first);
  case 'm':
  case 'h':
    return has_its_lanes && width_of_number(matcher->unit, type) << (letter == 'h') ==
                                width_of_number(matcher->unit, result);
  case 'u':
    return scalar_of(type) == scalar_of(result);
  case 't':
  case 'k':
  case 'X':
  case 'j':
    return fits_image(matcher, letter, type);
  default:
    return true;
  }
}

static bool fits_pointer(const Matcher *matcher, char letter, AddressSpace space) {
  bool is_written = letter == 'G' || letter == 'N' ||
                    ((letter == 'E' || letter == 'H') && is_void(matcher->result));
  if (letter == 'K' || letter == 'C')
    return space == SPACE_GENERIC;
  if (letter == 'Q')
    return space == SPACE_GLOBAL || space == SPACE_DEVICE || space == SPACE_HOST;
  if (letter == 'p')
    return space != SPACE_GENERIC && space != SPACE_CONSTANT;
  return !is_written || space != SPACE_CONSTANT;
}

static bool fits_letter(const Matcher *matcher, char letter, unsigned parameter, LLVMTypeRef type) {
  if (numbers[(int)letter].kinds)
    return is_among(matcher, numbers[(int)letter], type) && fits_others(matcher, letter, type);
  switch (letter) {
  case '*':
    return true;
  case '=':
    return type == matcher->result;
  case '~':
    return type == matcher->first;
  case '^':
    return type == matcher->previous;
  case 'e':
    return matcher->first && type == scalar_of(matcher->first);
  case 'v':
    return is_void(type);
  case 'z':
    return type == matcher->unit->size_type;
  case 'o':
    return LLVMGetTypeKind(type) == LLVMTargetExtTypeKind || is_pointer(type);
  case 'M':
    return image_in(matcher);
  case 'S': { // SPIR 1.2 passes a sampler as its bits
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
           fits_pointer(matcher, letter, (AddressSpace)LLVMGetPointerAddressSpace(type));
  }
}

bool fits_signature(const Unit *unit, const Declared *declared, const char *signature,
                    unsigned extra) {
  const char *letters = parameter_letters(signature);
  unsigned count = LLVMCountParamTypes(declared->type);
  size_t most = strlen(letters) - (strchr(letters, '|') != NULL) + extra;
  if (count < strcspn(letters, "|*") || (count > most && !strchr(letters, '*')))
    return false;
  Matcher matcher = {unit, declared, LLVMGetReturnType(declared->type),
                     count ? llvm_contained_type(declared->type, 1) : NULL, NULL};
  for (unsigned i = 0; i < count; i++) {
    LLVMTypeRef type = llvm_contained_type(declared->type, 1 + i);
    if (!fits_letter(&matcher, signature_letter(signature, i), i, type))
      return false;
    matcher.previous = type;
  }
  return fits_letter(&matcher, *signature, 0, matcher.result);
}
