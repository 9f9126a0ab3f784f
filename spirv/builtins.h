// What a builtin can mean, whichever dialect spelled it. analysis/callee.h has the record that
// these make up, and the tables under import/ say which names mean what.
#pragma once

#include <stdbool.h>

// Ends the refusal of what the grammar lacks.
#define NOT_IN_HEADERS                                                                             \
  "is not in the SPIRV-Headers that Sprig was built with; newer ones may have it"

// Older SPIRV-Headers lack these.
enum { DECORATION_MAX_ERROR = 6170, DECORATION_LOAD_CACHE = 6442, DECORATION_STORE_CACHE = 6443 };
enum { MODE_FAST_MATH_DEFAULT = 6028 };

// A form says which fields of a Callee hold its meaning, and how to read a call's arguments.
typedef enum __attribute__((packed)) Form {
  FORM_FUNCTION,  // no builtin: a definition or an import
  FORM_INTRINSIC, // see analysis/intrinsics.h

  FORM_EXTENDED,      // `extended`
  FORM_VECTOR_MEMORY, // `extended`, which is a vload or a vstore
  FORM_GLSL,          // `glsl`
  FORM_WORK_ITEM,     // `variable`; an argument picks a dimension
  FORM_RELATIONAL,    // `op`, which gives bools; see true_value
  FORM_SIGN_TEST,     // `op`, OpAny or OpAll, of the lanes' top bits
  FORM_DOT,           // `op`, OpDot, of scalars too
  FORM_INTEGER_DOT,   // `dot`
  FORM_BIT_FIELD,     // `op`, of SPV_KHR_bit_instructions
  FORM_CONVERT,       // from `number_class` to `result_class`
  FORM_BARRIER,       // (flags, [scope]); see barrier_of
  FORM_FENCE,         // (flags, [order, scope]), and `order` when the call has none
  FORM_ATOMIC,        // `atomic` and `update`, with the arguments and orders of C11
  FORM_OLD_ATOMIC,    // likewise, with those of OpenCL 1.x
  FORM_IMAGE_READ,    // `image`
  FORM_IMAGE_WRITE,   // `image`
  FORM_IMAGE_SIZE,    // `image_size`
  FORM_SAMPLER,       // (the bits of a literal sampler)
  FORM_RECIPE,        // `op`, whose operands are the arguments as `recipe` changes them
  FORM_NDRANGE,       // `dimensions`
  FORM_BLOCK,         // `op` and `block`: device-side enqueue and its queries

  FORM_INSTRUCTION,         // `op`, whose operands are the arguments
  FORM_SPEC_CONSTANT,       // `op`
  FORM_UNKNOWN_INSTRUCTION, // of an extension that is newer than the grammar
  FORM_MISFIT,              // an instruction of OpenCL.std, with types that it does not have

  // How Vulkan's passes hand on an image or a sampler. No dialect spells these; see name_of_form.
  FORM_HANDLE_ARGUMENT, // (ordinal, push constants): what kernel-abi leaves for an argument
  FORM_DESCRIPTOR,      // (set, binding): what the images pass leaves before each use
} Form;

// How an instruction's operands and result differ from a call's.
typedef enum RecipeStep {
  ADDS_SCOPE = 1 << 0,           // the callee's `scope` comes first
  ADDS_GROUP_OPERATION = 1 << 1, // and then its `group_operation`
  ADDS_UNIT_STRIDE = 1 << 2,     // a size_t of 1 comes before the last argument
  ADDS_STORAGE_CLASS = 1 << 3,   // that of the result comes last
  PACKS_LOCAL_ID = 1 << 4,       // the arguments after the first become one vector
  TAKES_BOOL = 1 << 5,           // the first argument is an integer that stands for a bool
  GIVES_BOOL = 1 << 6,           // and so is the result
} RecipeStep;

typedef enum __attribute__((packed)) AtomicAction {
  ATOMIC_UPDATE,
  ATOMIC_LOAD,
  ATOMIC_STORE,
  ATOMIC_INIT,
  ATOMIC_COMPARE,
  ATOMIC_FLAG_SET,
  ATOMIC_FLAG_CLEAR,
} AtomicAction;

// The first three are the lanes of OpImageQuerySize's result.
typedef enum __attribute__((packed)) ImageSize {
  IMAGE_WIDTH,
  IMAGE_HEIGHT,
  IMAGE_DEPTH,
  IMAGE_LAYERS,
  IMAGE_DIMENSIONS, // (width, height), or (width, height, depth, 0)
} ImageSize;

typedef struct IntegerDot {
  bool is_packed;    // a factor is four bytes in an i32
  bool accumulates;  // it adds a third argument, and saturates
  bool is_signed[2]; // of each factor
} IntegerDot;
