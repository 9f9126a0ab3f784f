// Signatures say which types a builtin may have. A table writes one as, for example,
//
//   RETURNS(GENTYPE), TAKES(GENTYPE, INT_PER_LANE_OR_ONE)
//
// Every number has a width and a count of lanes that SPIR-V has.
#pragma once

#include "analysis/mangling.h"

typedef enum __attribute__((packed)) TypeRule {
  NO_PARAMETER,

  // Numbers of the builtin's class: floats or integers, as its name and its row allow.
  GENTYPE, // as a parameter, the result's type or its scalar, which is repeated in each lane
  NUMBERS,
  NUMBER,
  UP_TO_4_NUMBERS,
  THREE_OR_4_NUMBERS,
  NUMBER_PER_LANE, // of the result

  // Types that follow from others.
  LIKE_RESULT,
  LIKE_FIRST,
  LIKE_PREVIOUS,
  SCALAR_OF_FIRST,

  // Integers. An INT has 32 bits and an INTEGER any width. A plural is a scalar or a vector.
  INTEGERS,
  INTEGER,
  INTS,
  INT,
  LONG,
  SIZE_T,
  INT2,
  INT4,
  CHAR4,
  TRUTH, // an integer or an i1
  TRUTH_PER_LANE_OF_FIRST,
  INT_PER_LANE_OF_FIRST,
  INT_PER_LANE_OR_ONE,  // for each lane of the result, or one to repeat
  INTEGER_PER_LANE,     // of the result
  INTEGERS_LIKE_RESULT, // in lanes and in width
  HALF_WIDTH_OF_RESULT,

  // Floating-point numbers. A FLOAT has 32 bits and a REAL any width.
  REALS,
  REAL_PER_LANE, // of the result
  FLOAT,
  FLOAT_VECTOR,
  FLOAT_OR_DOUBLE,
  FLOAT_OR_DOUBLE_VECTOR,

  // Vectors of any numbers.
  VECTOR,
  SHUFFLE_RESULT, // 2, 4, 8 or 16 lanes
  SHUFFLE_SOURCE, // the same, of the result's scalar

  // Pointers. Those that do not name a pointee have what the mangled name says, if it says.
  POINTER,
  GLOBAL_POINTER,
  GENERIC_POINTER,
  NAMED_SPACE_POINTER, // private, global or local
  POINTER_TO_RESULT,
  POINTER_TO_INTS,    // one for each lane of the result
  POINTER_TO_ELEMENT, // of the vector that is loaded or stored
  POINTER_TO_HALF,
  POINTER_TO_EVENT,
  POINTER_TO_CHAR,
  GENERIC_POINTER_TO_CHAR,
  BLOCK_KERNEL,

  // Handles, and numbers that suit the image in the first parameter.
  HANDLE,
  IMAGE,
  SAMPLER,
  TEXEL,
  COORDINATE,
  INT_COORDINATE,
  GRADIENT,

  VOID,
  ANY_TYPE,
  TYPE_RULE_COUNT,
} TypeRule;

enum { MOST_REQUIRED = 10, MOST_OPTIONAL = 3 };

typedef struct Signature {
  TypeRule result, required[MOST_REQUIRED], optional[MOST_OPTIONAL];
  bool is_variadic;
} Signature;

// For the initialiser of a row that has a member called `signature`.
#define RETURNS(rule) .signature.result = (rule)
#define TAKES(...) .signature.required = {__VA_ARGS__}
#define MAY_TAKE(...) .signature.optional = {__VA_ARGS__}
#define TAKES_ANY_MORE .signature.is_variadic = true

typedef struct Declared {
  LLVMTypeRef type;            // of the function
  const Parameter *parameters; // what its name says of each
  bool takes_floats, takes_integers;
} Declared;

unsigned required_parameters(const Signature *signature);

// ANY_TYPE past the signature's last parameter.
TypeRule parameter_rule(const Signature *signature, unsigned parameter);

// `extra` parameters may follow those of the signature.
bool fits_signature(const Unit *unit, const Declared *declared, const Signature *signature,
                    unsigned extra);
