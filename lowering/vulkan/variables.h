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

// Makes the length of a Workgroup array the specialization constant `spec_id`.
void specialize_length(Unit *unit, LLVMValueRef variable, uint32_t spec_id);

// Gives `variable` the decorations and the length of `model`.
void decorate_like(Unit *unit, LLVMValueRef variable, LLVMValueRef model);
