// The Input variables through which a kernel reads its ids and sizes.
#include "emit/emitter.h"

Id builtin_variable(Emitter *e, SpvBuiltIn builtin, LLVMTypeRef type) {
  Id pointer =
      full_type_id(e, pointer_to(e, LLVMPointerTypeInContext(e->unit->llvm, SPACE_INPUT), type));
  bool is_new;
  Id id = module_intern_variant(&e->module, SpvOpVariable, pointer, OPERANDS(SpvStorageClassInput),
                                builtin, &is_new);
  if (is_new) {
    const GrammarEntry *entry = grammar_by_value(&grammar_builtins, builtin);
    // The sub-group masks are in core SPIR-V through the second of their capabilities.
    if (builtin >= SpvBuiltInSubgroupEqMask && builtin <= SpvBuiltInSubgroupLtMask)
      require_capability(&e->module, SpvCapabilityGroupNonUniformBallot);
    else
      require_entry(&e->module, entry);
    module_decorate(&e->module, id, SpvDecorationBuiltIn, OPERANDS(builtin));
    if (has_kernel_model(e))
      module_decorate(&e->module, id, SpvDecorationConstant, NO_OPERANDS);
  }
  Indices *used = &e->body.summary->variables;
  vec_each(variable, used)
    if (*variable == id)
      return id;
  vec_push(&e->module.arena, used, id);
  return id;
}
