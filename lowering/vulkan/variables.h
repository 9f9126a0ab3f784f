// Shader variables as LLVM globals. The address space gives the storage class, and the metadata
// spirv.Decorations gives the descriptor and the other decorations.
#pragma once

#include "utils/unit.h"

#include <spirv/unified1/spirv.h>

// A variable whose contents come from outside the kernel.
LLVMValueRef add_external_variable(Unit *unit, LLVMTypeRef type, AddressSpace space,
                                   const char *name);
// A variable of the shader's own. Without an initialiser, its contents are undefined.
LLVMValueRef add_internal_variable(Unit *unit, LLVMTypeRef type, AddressSpace space,
                                   const char *name, LLVMValueRef initializer);

void decorate(Unit *unit, LLVMValueRef variable, SpvDecoration decoration);
void decorate_with(Unit *unit, LLVMValueRef variable, SpvDecoration decoration, uint32_t number);
void bind_variable(Unit *unit, LLVMValueRef variable, uint32_t set, uint32_t binding);
bool has_decoration(Unit *unit, LLVMValueRef variable, SpvDecoration decoration);

// Hands out `count` specialization ids in a row, and returns the first.
uint32_t take_spec_ids(Unit *unit, uint32_t count);
LLVMValueRef build_spec_constant(Unit *unit, uint32_t id, int initial);

// Sizes a Workgroup array by the specialization constant `spec_id`; see LENGTH_METADATA.
void specialize_length(Unit *unit, LLVMValueRef variable, uint32_t spec_id, uint32_t units);

// Gives `variable` the decorations of `model`.
void decorate_like(Unit *unit, LLVMValueRef variable, LLVMValueRef model);
