// What --specialize and --work-group-size fix, checked against the module.
#pragma once

#include "unit/unit.h"

typedef struct Specialization {
  Unit *unit;
  Map values;                      // a call of __spirv_SpecConstant -> its constant
  uint32_t group_size[DIMENSIONS]; // zeros when it is left open
  bool groups_are_full;            // no work-group at the edge of a range is smaller
} Specialization;

// An unknown id or a value that does not fit is the unit's error.
Specialization read_specialization(Unit *unit, Arena *arena);

// What a call of a builtin gives with these arguments, if that is now constant; otherwise NULL.
LLVMValueRef specialized_call(const Specialization *fixed, LLVMValueRef call,
                              LLVMValueRef *arguments);
