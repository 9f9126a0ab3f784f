// Types in memory.
#pragma once

#include "unit/unit.h"

// Whether SPIR-V can keep this type in memory with the layout that LLVM gives it. Kernels have no
// explicit layout, so that must be OpenCL C's natural one (OpenCL SPIR-V Environment, "Alignment
// of Types") or, for a packed struct, no padding at all.
bool is_storable(Unit *unit, LLVMTypeRef type);

// One step from a composite type into a member.
typedef struct Step {
  LLVMTypeRef composite;
  uint64_t index;
} Step;

typedef struct Path {
  Vec(Step) steps;
  LLVMTypeRef type; // where it ends
} Path;

// Finds the member of type `wanted` that starts `offset` bytes into a storable `type`, or `type`
// itself. With no `wanted` it finds the outermost one. Reuses the memory of `path`.
bool find_member(const Unit *unit, Arena *arena, LLVMTypeRef type, uint64_t offset,
                 LLVMTypeRef wanted, Path *path);
