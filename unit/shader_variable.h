// What a global of a Vulkan module is, beyond its type and address space. Lowering records it, and
// emission turns it into decorations.
#pragma once

#include "unit/interface.h"

typedef struct ShaderVariable {
  Resource *argument; // the kernel's argument that it stands for, if any
  bool is_bound;
  Descriptor descriptor;

  // Of a buffer, before the pointers pass: no other name leads to it while it is written.
  bool is_unaliased;
  bool is_heap; // pointers into it outlast a launch
  // Afterwards. A buffer that is neither restricted nor aliased is a block of scalars.
  bool is_read_only, is_coherent, is_restricted, is_aliased;

  // Of a local argument. The host counts units, of which an element holds this many.
  uint32_t units_per_element;
} ShaderVariable;
