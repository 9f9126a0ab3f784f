// What OpenCL's queries report about a kernel's source, from clang's metadata.
#pragma once

#include "unit/unit.h"

// The attributes that are only hints, as OpenCL C spells them, each after a space.
const char *kernel_hints(Unit *unit, LLVMValueRef kernel);

// Gives each argument its type's name and its qualifiers, if the metadata has them all.
void describe_arguments(Unit *unit, LLVMValueRef kernel, Resources *arguments);
