// Gives the pointers in a type other address spaces.
#pragma once

#include "unit/unit.h"

typedef struct SpaceMapping {
  Unit *unit;
  const AddressSpace *spaces; // what each of the first `count` becomes; the others stay
  unsigned count;
  Map types;
} SpaceMapping;

// `mapping` is a SpaceMapping. A type without such a pointer is returned as it is.
LLVMTypeRef with_mapped_spaces(void *mapping, LLVMTypeRef type);

// A pointer that is passed by value must be of space 0. For one that is not, the function makes its
// own copy instead.
void copy_byval_parameters(Unit *unit, LLVMValueRef function);
