// The string literals that a pointer may be, through choices, calls and memory, and the conversions
// in a format of printf.
#pragma once

#include "analysis/callee.h"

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

// A call of printf is expanded once for each format that it may have. If a short search cannot list
// them, this builds a call of a function `name` that prints for all such calls with these types of
// arguments, and returns it. Otherwise it returns NULL.
LLVMValueRef build_shared_print(Unit *unit, LLVMValueRef call, const char *name);

LLVMValueRef build_is_literal(Unit *unit, LLVMValueRef pointer, const Literal *literal);
// Chooses what `stand_in` gives for the text of the one among `literals` that `pointer` is.
LLVMValueRef build_for_literal(Unit *unit, LLVMValueRef pointer, const Literals *literals,
                               LLVMValueRef (*stand_in)(Unit *unit, const char *text));

typedef struct Conversion {
  const char *start, *end;
  char letter;    // 0 at the end of the format
  unsigned stars; // the arguments that give its width and its precision
} Conversion;

bool is_printf(const Unit *unit, const Callee *callee);
Conversion next_conversion(const char *format);
// The position of the first argument of a call that the format cannot print, or 0.
unsigned misfit_in(LLVMValueRef call, const char *format);
