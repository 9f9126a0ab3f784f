#include "lowering/build/variables.h"

#include "lowering/build/edit.h"
#include "utils/llvm/extras.h"

LLVMValueRef add_external_variable(Unit *unit, LLVMTypeRef type, AddressSpace space,
                                   const char *name) {
  return LLVMAddGlobalInAddressSpace(unit->module, type, name, space);
}

LLVMValueRef add_internal_variable(Unit *unit, LLVMTypeRef type, AddressSpace space,
                                   const char *name, LLVMValueRef initializer) {
  LLVMValueRef variable = add_external_variable(unit, type, space, name);
  LLVMSetLinkage(variable, LLVMInternalLinkage);
  LLVMSetInitializer(variable, initializer ? initializer : LLVMGetUndef(type));
  return variable;
}

ShaderVariable *record_variable(Unit *unit, LLVMValueRef variable, ShaderVariable record) {
  ShaderVariable *kept = arena_copy(&unit->arena, &record, sizeof record);
  map_put(&unit->arena, &unit->records.shader_variables, variable, kept);
  return kept;
}

LLVMValueRef load_from_block(Unit *unit, LLVMValueRef block, uint32_t offset, LLVMTypeRef type) {
  LLVMValueRef address =
      llvm_build_gep(unit->builder, unit->i8, block, ARGUMENTS(const_integer(unit->i32, offset)));
  return LLVMBuildLoad2(unit->builder, type, address, "");
}

LLVMValueRef read_builtin(Unit *unit, const char *name, LLVMTypeRef type) {
  name = arena_printf(&unit->scratch, "__spirv_BuiltIn%s", name);
  LLVMValueRef variable = LLVMGetNamedGlobal(unit->module, name);
  LLVMValueRef function = LLVMGetNamedFunction(unit->module, name);
  if (function) { // free the name; a numbered suffix decodes as the same builtin
    const char *numbered = arena_printf(&unit->scratch, "%s.0", name);
    LLVMSetValueName2(function, numbered, strlen(numbered));
  }
  if (!variable)
    variable = add_external_variable(unit, type, SPACE_INPUT, name);
  return LLVMBuildLoad2(unit->builder, type, variable, "");
}

LLVMValueRef read_builtin_dimension(Unit *unit, const char *name, unsigned dimension) {
  LLVMValueRef vector = read_builtin(unit, name, LLVMVectorType(unit->i32, DIMENSIONS));
  return LLVMBuildExtractElement(unit->builder, vector, const_integer(unit->i32, dimension), "");
}

LLVMValueRef build_spec_constant(Unit *unit, uint32_t id, int initial) {
  return build_named_call(
      unit, "__spirv_SpecConstant", unit->i32,
      ARGUMENTS(LLVMConstInt(unit->i32, id, false), const_integer(unit->i32, initial)));
}
