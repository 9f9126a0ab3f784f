// Variables, and linkage.
#include "analysis/call_tree.h"
#include "emit/opencl/opencl.h"

void decorate_linkage(Emitter *e, LLVMValueRef global, Id id) {
  if (!is_link_boundary(e->unit, global))
    return;
  SpvLinkageType linkage = LLVMIsDeclaration(global) ? SpvLinkageTypeImport : SpvLinkageTypeExport;
  LLVMLinkage llvm = LLVMGetLinkage(global);
  if ((llvm == LLVMLinkOnceODRLinkage || llvm == LLVMWeakODRLinkage) &&
      target_allows(&e->unit->target, "SPV_KHR_linkonce_odr")) {
    require_extension(&e->module, "SPV_KHR_linkonce_odr", "linkonce_odr");
    linkage = SpvLinkageTypeLinkOnceODR;
  }
  const char *name = name_of(global);
  name += starts_with(name, IMPORTED_INTRINSIC) ? strlen(IMPORTED_INTRINSIC) : 0;
  module_decorate(&e->module, id, SpvDecorationLinkageAttributes,
                  with_string(&e->unit->scratch, NO_OPERANDS, name, OPERANDS(linkage)));
}

static Id initializer_id(Emitter *e, LLVMValueRef variable, const Pointee *contents) {
  LLVMValueRef initializer = LLVMGetInitializer(variable);
  if (!initializer || (LLVMIsUndef(initializer) && space_of(variable) != SPACE_CONSTANT))
    return 0;
  if (space_of(variable) == SPACE_LOCAL)
    return refuse(e, "a variable in local memory cannot have an initial value");
  return constant_as(e, initializer, contents);
}

void emit_variable(Emitter *e, LLVMValueRef variable) {
  e->module.where = variable;
  const Pointee *type = inferred_type(e, variable);
  SpvStorageClass storage = storage_class(e, type->type);
  if (storage == SpvStorageClassFunction || storage == SpvStorageClassGeneric)
    refuse(e, "a variable cannot be in address space %u", space_of(variable));
  Id pointer = full_type_id(e, type);
  const uint32_t operands[] = {storage, initializer_id(e, variable, type->inner)};
  Id id = module_define(&e->module, SECTION_GLOBALS, SpvOpVariable, pointer,
                        (Operands){operands, operands[1] ? 2 : 1});
  map_put_number(&e->module.arena, &e->constants, variable, id);
  map_put_number(&e->module.arena, &e->computed, variable, true);

  module_name(&e->module, id, name_of(variable));
  add_listed_decorations(e, variable, id);
  decorate_linkage(e, variable, id);
  if (LLVMIsGlobalConstant(variable) && !LLVMIsExternallyInitialized(variable))
    module_decorate(&e->module, id, SpvDecorationConstant, NO_OPERANDS);
  decorate_alignment(e, id, LLVMGetAlignment(variable));
  arena_reset(&e->unit->scratch);
}

void decorate_alignment(Emitter *e, Id pointer, unsigned alignment) {
  if (alignment)
    module_decorate(&e->module, pointer, SpvDecorationAlignment, OPERANDS(alignment));
}

void emit_function_variable(Emitter *e, LLVMValueRef alloca) {
  const Pointee *type = inferred_type(e, alloca);
  Id id = emit_value(e, SpvOpVariable, full_type_id(e, type), OPERANDS(SpvStorageClassFunction));
  define_typed(e, alloca, id, type);
  if (e->decorations_kind)
    add_listed_decorations(e, alloca, id);
  decorate_alignment(e, id, LLVMGetAlignment(alloca));
}
