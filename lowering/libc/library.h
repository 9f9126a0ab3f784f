// Calls of the functions in device/libc/. A pass builds its calls first, and then links once.
#pragma once

#include "unit/unit.h"

#define LIBRARY_PREFIX "__sprig_c_"

// The arguments and the result must have the very types that the library's function has.
LLVMValueRef build_libc_call(Unit *unit, const char *name, LLVMTypeRef result,
                             LLVMValueRef *arguments, unsigned count);

// Defines the functions that have been called, and the memory that they use.
void link_libc(Unit *unit);

// Makes the initialisation of each static variable in a function happen once.
void lower_guards(Unit *unit);
