#include "lowering/legalize/split.h"

#include "analysis/cfg.h"
#include "lowering/build/dead_code.h"
#include "lowering/legalize/constant_expressions.h"
#include "utils/llvm/enumerators.h"
#include "utils/llvm/extras.h"

Values one_part(Unit *unit, LLVMValueRef value) {
  Values parts = new_values(unit, 1);
  parts.items[0] = value;
  return parts;
}

Types one_part_type(Unit *unit, LLVMTypeRef type) {
  Types types = {0};
  vec_push(&unit->scratch, &types, type);
  return types;
}

Values parts_of(Split *split, LLVMValueRef value) {
  if (!is_split(split, LLVMTypeOf(value)))
    return one_part(split->unit, value);
  const Values *parts = map_get(&split->parts, value);
  return parts ? *parts : split->splitter->constant_parts(split->unit, value);
}

Values parts_to_change(Split *split, LLVMValueRef value) {
  Values parts = parts_of(split, value);
  if (LLVMIsAInstruction(value) && LLVMGetNextUse(LLVMGetFirstUse(value)))
    parts.items = (LLVMValueRef *)arena_copy(&split->unit->scratch, (const void *)parts.items,
                                             parts.count * sizeof(LLVMValueRef));
  return parts;
}

LLVMValueRef build_like(Unit *unit, LLVMValueRef instruction, LLVMTypeRef type, Values operands) {
  LLVMValueRef copy = llvm_clone_with_type(instruction, type);
  for (uint32_t i = 0; i < operands.count; i++)
    LLVMSetOperand(copy, i, operands.items[i]);
  LLVMInsertIntoBuilder(unit->builder, copy);
  return copy;
}

bool reads_signed(LLVMValueRef instruction, unsigned index) {
  switch (LLVMGetInstructionOpcode(instruction)) {
  case LLVMSDiv:
  case LLVMSRem:
  case LLVMSExt:
  case LLVMSIToFP:
  case LLVMGetElementPtr:
    return true;
  case LLVMAShr:
    return index == 0;
  case LLVMICmp:
    return is_signed_predicate(LLVMGetICmpPredicate(instruction));
  default:
    return false;
  }
}

void widen_switch(Unit *unit, LLVMValueRef instruction, LLVMValueRef value) {
  unsigned width = width_of(unit, LLVMTypeOf(value));
  LLVMSetOperand(instruction, 0, value);
  for (unsigned i = 1; i < LLVMGetNumSuccessors(instruction); i++)
    LLVMSetSwitchCaseValue(
        instruction, i, build_resize(unit, LLVMGetSwitchCaseValue(instruction, i), width, false));
}

Values refuse_split(Split *split, LLVMValueRef instruction) {
  LLVMTypeRef type = LLVMTypeOf(instruction);
  for (unsigned i = 0; !is_split(split, type); i++)
    type = LLVMTypeOf(operand(instruction, i));
  unit_error(split->unit, instruction, "the type %.80s is not supported in this %s",
             type_text(&split->unit->scratch, type),
             LLVMIsACallInst(instruction) ? "call" : "instruction");
  return (Values){0};
}

static Values start_phis(Split *split, LLVMValueRef phi) {
  Types types = split->splitter->part_types(split->unit, LLVMTypeOf(phi));
  Values parts = new_values(split->unit, types.count);
  for (uint32_t i = 0; i < types.count; i++)
    parts.items[i] = LLVMBuildPhi(split->unit->builder, types.items[i], "");
  return parts;
}

static void finish_phis(Split *split, LLVMValueRef phi, Values phis) {
  for (unsigned edge = 0; edge < LLVMCountIncoming(phi); edge++) {
    LLVMBasicBlockRef from = LLVMGetIncomingBlock(phi, edge);
    Values incoming = parts_of(split, LLVMGetIncomingValue(phi, edge));
    for (uint32_t i = 0; i < phis.count && !split->unit->error; i++)
      LLVMAddIncoming(phis.items[i], &incoming.items[i], &from, 1);
  }
}

static Values split_select(Split *split, LLVMValueRef select) {
  Values parts = parts_to_change(split, operand(select, 1));
  Values others = parts_of(split, operand(select, 2));
  for (uint32_t i = 0; i < parts.count; i++)
    parts.items[i] = build_select(split->unit, operand(select, 0), parts.items[i], others.items[i]);
  return parts;
}

Values split_access(Split *split, LLVMValueRef access) {
  Unit *unit = split->unit;
  bool is_load = LLVMIsALoadInst(access);
  Values parts =
      parts_to_change(split, is_load ? LLVMGetPoison(LLVMTypeOf(access)) : operand(access, 0));
  uint64_t offset = 0;
  vec_each(part, &parts) {
    LLVMTypeRef type = LLVMTypeOf(*part);
    Place place = place_at_offset(unit, place_of_access(access), offset);
    *part = is_load ? build_load(unit, type, place) : build_store(unit, *part, place);
    offset += LLVMStoreSizeOfType(unit->layout, type);
  }
  return parts;
}

Values split_freeze(Split *split, LLVMValueRef freeze) {
  Values parts = parts_to_change(split, operand(freeze, 0));
  vec_each(part, &parts)
    *part = LLVMBuildFreeze(split->unit->builder, *part, "");
  return parts;
}

static Values rewrite(Split *split, LLVMValueRef instruction) {
  switch (LLVMGetInstructionOpcode(instruction)) {
  case LLVMPHI:
    return start_phis(split, instruction);
  case LLVMSelect:
    if (!is_vector(LLVMTypeOf(operand(instruction, 0))))
      return split_select(split, instruction);
    break;
  case LLVMBitCast:
    if (LLVMTypeOf(instruction) == LLVMTypeOf(operand(instruction, 0)))
      return parts_to_change(split, operand(instruction, 0));
    break;
  default:
    break;
  }
  return split->splitter->rewrite(split, instruction);
}

typedef struct Replaced {
  LLVMValueRef instruction;
  Values parts;
} Replaced;

static bool touches_split_type(const Split *split, LLVMValueRef instruction) {
  return instruction_needs(split->unit, instruction) & split->splitter->need;
}

static bool has_legal_parameters(Split *split, LLVMValueRef function) {
  for (unsigned i = 0; i < LLVMCountParams(function); i++)
    if (is_split(split, LLVMTypeOf(LLVMGetParam(function, i))))
      return unit_error(split->unit, function, "run sprig-signatures first");
  return true;
}

PassStatus split_values(Unit *unit, LLVMValueRef function, const Splitter *splitter) {
  if (!(needs_of(unit, function)->all & splitter->need))
    return PASS_UNCHANGED;
  Split split = {.unit = unit, .splitter = splitter};
  if (!has_legal_parameters(&split, function))
    return PASS_FAILED;
  // Earlier expansions may have been folded into constant expressions.
  if (expand_constant_expressions(unit, function) == PASS_CHANGED)
    analysis_invalidate(unit, function, ASPECT_BLOCKS);
  delete_unreachable_blocks(unit, function);

  const Cfg *cfg = cfg_of(unit, function);
  Vec(Replaced) replaced = {0};
  for (uint32_t block = 0; block < cfg->count; block++)
    each_instruction(old, cfg->blocks[block]) {
      if (!touches_split_type(&split, old))
        continue;
      build_before(unit, old);
      Values parts = rewrite(&split, old);
      if (unit->error)
        return PASS_FAILED;
      if (is_split(&split, LLVMTypeOf(old)))
        map_put(&unit->scratch, &split.parts, old,
                arena_copy(&unit->scratch, &parts, sizeof parts));
      else if (parts.count && parts.items[0] == old)
        continue;
      else if (!is_void(LLVMTypeOf(old)))
        LLVMReplaceAllUsesWith(old, parts.items[0]);
      if (LLVMIsAPHINode(old)) // its list may be changed by its only user
        parts.items = (LLVMValueRef *)arena_copy(&unit->scratch, (const void *)parts.items,
                                                 parts.count * sizeof(LLVMValueRef));
      vec_push(&unit->scratch, &replaced, (Replaced){old, parts});
    }

  vec_each(old, &replaced)
    if (LLVMIsAPHINode(old->instruction))
      finish_phis(&split, old->instruction, old->parts);
  vec_each(old, &replaced)
    if (is_void(LLVMTypeOf(old->instruction)))
      LLVMInstructionEraseFromParent(old->instruction);
    else
      replace_instruction(old->instruction, LLVMGetPoison(LLVMTypeOf(old->instruction)));
  delete_dead_code(unit, function); // every part is computed, but often only some are used
  return PASS_CHANGED;
}
