// The table of OpenCL C's builtins. A row says which instruction a name stands for and what its
// operands are; type inference, lowering and emission all read the same row.
#pragma once

#include "analysis/signature.h"

typedef enum Form {
  FORM_FUNCTION,  // no builtin: a definition or an import
  FORM_INTRINSIC, // see analysis/intrinsics.h

  FORM_EXTENDED,      // op is from OpenCL.std
  FORM_VECTOR_MEMORY, // op is one of OpenCL.std's vload and vstore instructions
  FORM_GLSL,          // op is from GLSL.std.450
  FORM_WORK_ITEM,     // op is an SpvBuiltIn; an argument picks a dimension
  FORM_RELATIONAL,    // op is an SpvOp that gives bool; OpenCL C wants 1, or -1 in a vector
  FORM_SIGN_TEST,     // any and all
  FORM_DOT,
  FORM_INTEGER_DOT, // op is a set of DOT_ flags
  FORM_BIT_FIELD,   // op is an SpvOp of SPV_KHR_bit_instructions
  FORM_CONVERT,     // from the first parameter's class to the result's
  FORM_BARRIER,     // (flags, [scope])
  FORM_FENCE,      // (flags, [order, scope]); op is the SpvMemorySemantics order when none is given
  FORM_ATOMIC,     // op is an LLVMAtomicRMWBinOp or an ATOMIC_ value; as C11 has them
  FORM_OLD_ATOMIC, // likewise, as OpenCL 1.x has them
  FORM_IMAGE_READ,
  FORM_IMAGE_WRITE,
  FORM_IMAGE_SIZE, // op is an IMAGE_ value
  FORM_SAMPLER,
  FORM_RECIPE,  // op is an SpvOp, whose operands the row's recipe gives
  FORM_NDRANGE, // op is the number of dimensions
  FORM_BLOCK,   // op is an SpvOp that takes a block: device-side enqueue and its queries

  FORM_INSTRUCTION, // __spirv_<Op>: op is that SpvOp, and the arguments are its operands
  FORM_SPEC_CONSTANT,
  FORM_UNKNOWN_INSTRUCTION,
} Form;

enum { NO_OP = UINT16_MAX };
enum {
  ATOMIC_LOAD = 100,
  ATOMIC_STORE,
  ATOMIC_INIT,
  ATOMIC_COMPARE,
  ATOMIC_FLAG_SET,
  ATOMIC_FLAG_CLEAR
};
enum { IMAGE_WIDTH, IMAGE_HEIGHT, IMAGE_DEPTH, IMAGE_LAYERS, IMAGE_DIMENSIONS };
enum { DOT_FIRST_SIGNED = 1, DOT_SECOND_SIGNED = 2, DOT_PACKED = 4, DOT_ACCUMULATES = 8 };

typedef struct Builtin {
  const char *name; // without the prefixes and suffixes that analysis/callee.c decodes
  Form form;
  uint16_t ops[CLASS_OTHER]; // by the class of the first numeric parameter; NO_OP if it has none

  const char *signature; // see analysis/signature.h

  // For FORM_RECIPE, a letter for each operand:
  //   0-9  that argument                    b0-b9  that argument, as a bool
  //   v0-v9  the arguments from that one on, as one vector     *  all the arguments
  //   S  the execution scope                u  1, as a size_t
  //   G  the name's group operation         R, I, X, C  reduce, inclusive, exclusive, clustered
  //   D, U  device and sub-group scope      c  the result's storage class
  // and, in front, ? when the instruction gives a bool for OpenCL C's int.
  const char *recipe;
} Builtin;

// The next row called `name` after `previous`, which is NULL at first; NULL when there is no more.
const Builtin *builtin_named(const char *name, const Builtin *previous);

// The row for an OpenCL.std instruction.
const Builtin *builtin_for_extended(uint32_t op);
