// Decodes the Itanium names of builtins, which alone tell signedness and pointee types.
// See the Itanium C++ ABI, section 5.1, and the SPIR 1.2 specification, appendix A.
#pragma once

#include "unit/unit.h"

typedef enum NumberClass { CLASS_FLOAT, CLASS_SIGNED, CLASS_UNSIGNED, CLASS_OTHER } NumberClass;

typedef struct Parameter {
  NumberClass number_class; // of the value, its elements or what it points at
  LLVMTypeRef pointee;      // NULL unless it is a pointer to a number, a vector or a handle
  LLVMTypeRef handle;       // the target("spirv.*") type of an image, a sampler, an event...
  bool fills_lanes;         // a scalar argument stands for a vector with the lanes of the result
} Parameter;

typedef struct Demangled {
  char *name;
  bool mangled;
  bool understood; // every parameter has a type that OpenCL C's builtins use
  Vec(Parameter) parameters;
} Demangled;

// A name that is not mangled comes back as it is. A suffix such as ".1" is dropped.
Demangled demangle(const Unit *unit, Arena *arena, const char *symbol);

// The type that OpenCL C spells `name`, such as "uint4" or "half", and its class; otherwise NULL.
LLVMTypeRef opencl_type_named(const Unit *unit, const char *name, NumberClass *number_class);
// The other way round. NULL for a type that is no number or vector of OpenCL C.
const char *opencl_type_name(Unit *unit, LLVMTypeRef type, bool is_unsigned);
