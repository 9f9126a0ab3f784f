#include "analysis/traps.h"

#include "analysis/callee.h"

bool is_trap(Unit *unit, LLVMValueRef declaration) {
  if (LLVMGetIntrinsicID(declaration))
    return strcmp(name_of(declaration), "llvm.trap") == 0 ||
           strcmp(name_of(declaration), "llvm.ubsantrap") == 0;
  // An import that Sprig translated does return, since its traps became returns.
  return unit->target.links && attribute_of(declaration, LLVMAttributeFunctionIndex, "noreturn") &&
         callee_of(unit, declaration)->form == FORM_FUNCTION;
}

Values trap_declarations(Unit *unit) {
  Values traps = {0};
  each_function(function, unit->module)
    if (LLVMIsDeclaration(function) && LLVMGetFirstUse(function) && is_trap(unit, function))
      vec_push(&unit->scratch, &traps, function);
  return traps;
}
