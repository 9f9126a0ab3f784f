// Function pointers (SPV_INTEL_function_pointers) and inline assembly (SPV_INTEL_inline_assembly).
#include "emit/emitter.h"

Id function_pointer_id(Emitter *e, LLVMValueRef function, const Pointee *type) {
  require_extension(
      &e->module, "SPV_INTEL_function_pointers",
      arena_printf(&e->unit->scratch, "taking the address of '%s'", name_of(function)));
  require_capability(&e->module, SpvCapabilityFunctionPointersINTEL);
  // The constant points at the function's own type, whose pointees may differ from a call's.
  Id own = module_intern(&e->module, SpvOpTypePointer, 0,
                         OPERANDS(storage_class(e, type->type), signature_id(e, function)));
  Id id = module_intern(&e->module, SpvOpConstantFunctionPointerINTEL, own,
                        OPERANDS(function_id(e, function)));
  Id wanted = full_type_id(e, type);
  return wanted == own
             ? id
             : module_intern(&e->module, SpvOpSpecConstantOp, wanted, OPERANDS(SpvOpBitcast, id));
}

static Id assembly_id(Emitter *e, LLVMValueRef assembly, LLVMTypeRef signature) {
  Arena *scratch = &e->unit->scratch;
  require_extension(&e->module, "SPV_INTEL_inline_assembly", "inline assembly");
  require_capability(&e->module, SpvCapabilityAsmINTEL);
  Id target =
      module_intern(&e->module, SpvOpAsmTargetINTEL, 0,
                    with_string(scratch, NO_OPERANDS, LLVMGetTarget(e->unit->module), NO_OPERANDS));
  size_t length;
  Operands operands = with_string(scratch, OPERANDS(type_id(e, signature), target),
                                  LLVMGetInlineAsmAsmString(assembly, &length), NO_OPERANDS);
  operands = with_string(scratch, operands, LLVMGetInlineAsmConstraintString(assembly, &length),
                         NO_OPERANDS);
  bool is_new, has_effects = LLVMGetInlineAsmHasSideEffects(assembly);
  Id id = module_intern_variant(&e->module, SpvOpAsmINTEL,
                                full_type_id(e, part_full_type(e, signature, 0)), operands,
                                has_effects, &is_new);
  if (is_new && has_effects)
    module_decorate(&e->module, id, SpvDecorationSideEffectsINTEL, NO_OPERANDS);
  return id;
}

static Id callee_pointer_id(Emitter *e, LLVMValueRef pointer, LLVMTypeRef signature) {
  require_extension(&e->module, "SPV_INTEL_function_pointers", "an indirect call");
  require_capability(&e->module, SpvCapabilityFunctionPointersINTEL);
  return pointer_at(e, pointer, signature);
}

void emit_indirect_call(Emitter *e, LLVMValueRef call) {
  LLVMValueRef target = LLVMGetCalledValue(call);
  LLVMTypeRef signature = LLVMGetCalledFunctionType(call);
  if (!e->unit->target.function_pointers || LLVMIsFunctionVarArg(signature)) {
    refuse(e, "%s is not supported%s",
           LLVMIsAInlineAsm(target) ? "inline assembly" : "an indirect call",
           e->unit->target.function_pointers ? " with a variadic type" : " on Vulkan");
    return;
  }
  e->body.summary->forbids_contraction = true; // as for an import
  bool is_assembly = LLVMIsAInlineAsm(target);
  Indices *operands =
      start_operands(e, OPERANDS(is_assembly ? assembly_id(e, target, signature)
                                             : callee_pointer_id(e, target, signature)));
  for (unsigned i = 1; i < part_count(signature); i++)
    vec_push(&e->unit->scratch, operands,
             value_as(e, LLVMGetOperand(call, i - 1), part_full_type(e, signature, i)));
  const Pointee *type = part_full_type(e, signature, 0);
  define_typed(e, call,
               emit_value(e, is_assembly ? SpvOpAsmCallINTEL : SpvOpFunctionPointerCallINTEL,
                          full_type_id(e, type), operands_in(operands)),
               type);
}
