// What the user has marked as exact: by --exact=KERNEL:ARGUMENT, or by annotate("sprig.exact").
#pragma once

#include "unit/unit.h"

typedef struct ExactMarks {
  // A pointer marks the memory that it leads to. An annotated variable is such a pointer, and marks
  // what its contents lead to as well. A function marks its result.
  Values marked;
  const char *error; // about an option that names nothing in this module
} ExactMarks;

ExactMarks find_exact_marks(Arena *arena, LLVMModuleRef module, const SprigOptions *options);
