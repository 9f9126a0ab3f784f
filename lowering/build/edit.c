#include "lowering/build/edit.h"

#include "analysis/cfg.h"
#include "lowering/build/calls.h"
#include "utils/llvm/extras.h"

#include <llvm-c/DebugInfo.h>

void build_before(Unit *unit, LLVMValueRef instruction) {
  LLVMPositionBuilderBefore(unit->builder, instruction);
  LLVMSetCurrentDebugLocation2(unit->builder, LLVMInstructionGetDebugLoc(instruction));
}

void replace_instruction(LLVMValueRef instruction, LLVMValueRef replacement) {
  if (LLVMIsAInstruction(replacement) && !*name_of(replacement))
    llvm_take_name(replacement, instruction);
  LLVMReplaceAllUsesWith(instruction, replacement);
  LLVMInstructionEraseFromParent(instruction);
}

void replace_with_new_type(LLVMValueRef old, LLVMValueRef replacement) {
  llvm_set_type(old, LLVMTypeOf(replacement));
  LLVMReplaceAllUsesWith(old, replacement);
}

LLVMValueRef const_integer(LLVMTypeRef type, int64_t value) {
  return llvm_const_splat(type, LLVMConstInt(scalar_of(type), (uint64_t)value, true));
}

LLVMValueRef add_alloca(Unit *unit, LLVMValueRef function, LLVMTypeRef type) {
  LLVMBuilderRef builder = LLVMCreateBuilderInContext(unit->llvm);
  LLVMBasicBlockRef entry = LLVMGetEntryBasicBlock(function);
  LLVMPositionBuilder(builder, entry, LLVMGetFirstInstruction(entry));
  LLVMValueRef slot = LLVMBuildAlloca(builder, type, "");
  LLVMDisposeBuilder(builder);
  return slot;
}

LLVMValueRef declare_overload(Unit *unit, const char *name, LLVMTypeRef type) {
  const char *candidate = name;
  for (unsigned suffix = 1;; suffix++) {
    LLVMValueRef function = LLVMGetNamedFunction(unit->module, candidate);
    if (!function) {
      function = LLVMAddFunction(unit->module, candidate, type);
      LLVMSetFunctionCallConv(function, LLVMSPIRFUNCCallConv);
    }
    if (LLVMGlobalGetValueType(function) == type && !is_kernel(function))
      return function;
    candidate = arena_printf(&unit->scratch, "%s.%u", name, suffix);
  }
}

LLVMValueRef build_named_call(Unit *unit, const char *name, LLVMTypeRef result,
                              LLVMValueRef *arguments, unsigned count) {
  Values values = {arguments, count, count};
  LLVMValueRef callee = declare_overload(unit, name, signature_of_values(unit, result, values));
  return build_direct_call(unit, callee, values);
}

LLVMValueRef build_intrinsic(Unit *unit, const char *name, LLVMTypeRef result,
                             LLVMValueRef *arguments, unsigned count) {
  LLVMTypeRef type = signature_of_values(unit, result, (Values){arguments, count, count});
  LLVMValueRef callee =
      llvm_declare_intrinsic(unit->module, LLVMLookupIntrinsicID(name, strlen(name)), type);
  return LLVMBuildCall2(unit->builder, type, callee, arguments, count, "");
}

LLVMValueRef move_to_new_signature(Unit *unit, LLVMValueRef old, LLVMTypeRef type) {
  analysis_invalidate(unit, old, ASPECT_NONE);
  return llvm_move_function(old, type);
}

bool delete_unreachable_blocks(Unit *unit, LLVMValueRef function) {
  const Cfg *cfg = cfg_of(unit, function);
  Blocks unreachable = {0};
  each_block(block, function)
    if (cfg_number(cfg, block) == NO_BLOCK)
      vec_push(&unit->scratch, &unreachable, block);
  if (!unreachable.count)
    return false;
  llvm_delete_blocks(unreachable.items, unreachable.count);
  analysis_invalidate(unit, function, ASPECT_NONE);
  return true;
}
