// Shader variables as LLVM globals, whose address space gives the storage class.
#pragma once

#include "unit/unit.h"

// A variable whose contents come from outside the kernel.
LLVMValueRef add_external_variable(Unit *unit, LLVMTypeRef type, AddressSpace space,
                                   const char *name);
// A variable of the shader's own. Without an initialiser, its contents are undefined.
LLVMValueRef add_internal_variable(Unit *unit, LLVMTypeRef type, AddressSpace space,
                                   const char *name, LLVMValueRef initializer);

// Returns the copy of `record` that now belongs to `variable`.
ShaderVariable *record_variable(Unit *unit, LLVMValueRef variable, ShaderVariable record);

// These build at the builder's position.
LLVMValueRef load_from_block(Unit *unit, LLVMValueRef block, uint32_t offset, LLVMTypeRef type);
// One of Vulkan's own builtin variables, and one dimension of one.
LLVMValueRef read_builtin(Unit *unit, const char *name, LLVMTypeRef type);
LLVMValueRef read_builtin_dimension(Unit *unit, const char *name, unsigned dimension);
LLVMValueRef build_spec_constant(Unit *unit, uint32_t id, int initial);
