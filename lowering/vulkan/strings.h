// The string literals that a pointer may be, through choices, calls and memory.
#pragma once

#include "unit/unit.h"

typedef struct Literal {
  LLVMValueRef address; // a constant, or else the very pointer that was asked about
  const char *text;     // lasts as long as the unit
} Literal;
typedef Vec(Literal) Literals;

// Both give none if the pointer may be anything else.

// For a %s: a short search, which does not look into memory. Null is listed as C libraries print
// it.
Literals strings_behind(Unit *unit, LLVMValueRef pointer);
// For a format: takes a pointer that is loaded to be any that the module puts in memory.
Literals formats_behind(Unit *unit, LLVMValueRef pointer);
