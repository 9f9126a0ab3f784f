// The functions of the C and C++ libraries that Sprig supplies, and what each stands for.
#pragma once

#include "unit/unit.h"

typedef enum Supply {
  BY_LIBRARY,   // `meaning` is a function of device/libc/
  BY_BUILTIN,   // an instruction of OpenCL.std
  BY_INTRINSIC, // one of LLVM's
  BY_COPYING,   // likewise, but it takes a flag more, and the function returns its first argument
  BY_ALLOCATING,
  BY_NEW, // the same, but it traps instead of giving null
  BY_FREEING,
  BY_TRAP,      // `meaning` is the message
  BY_ASSERTION, // the arguments are the expression, the file, the line and the function
} Supply;

// A signature has a letter for the result, and then one for each parameter:
//
//   v void   i int   z size_t   n any integer   p pointer   s pointer that is only read
//   f float  d double   r the one that the name's suffix says   c a complex number
//   h pointer into the heap   1 pointer into the first argument   * whatever follows is ignored
typedef struct LibraryFunction {
  const char *name, *signature;
  Supply supply;
  const char *meaning; // the name itself, if NULL
} LibraryFunction;

// The row that a declaration has the name and the type of, or NULL.
const LibraryFunction *library_function_for(Unit *unit, LLVMValueRef declaration);
