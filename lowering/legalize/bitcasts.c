// Spells out, lane by lane, the bitcasts that regroup the bits of an illegal or boolean type. A
// vector whose lanes are not whole bytes is loaded and stored as one integer, through such a cast.
#include "lowering/legalize/expand.h"

#include "lowering/legalize/refusals.h"

static LLVMValueRef build_regrouped(Unit *unit, LLVMValueRef value, LLVMTypeRef type) {
  LLVMValueRef source = build_bits(unit, value);
  Values lanes = new_values(unit, lanes_of(LLVMTypeOf(source)));
  unsigned width = width_of(unit, type);
  LLVMValueRef result = LLVMGetPoison(integers_like(unit, width, type));
  for (unsigned i = 0; i < lanes_of(type); i++)
    result =
        build_with_lane(unit, result, i, build_run_of_bits(unit, source, lanes, i * width, width));
  return build_from_bits(unit, result, type);
}

static LLVMValueRef expand_bitcast(Unit *unit, LLVMValueRef old) {
  if (LLVMIsABitCastInst(old))
    return build_regrouped(unit, operand(old, 0), LLVMTypeOf(old));
  LLVMTypeRef type = LLVMTypeOf(LLVMIsALoadInst(old) ? old : operand(old, 0));
  LLVMTypeRef whole = LLVMIntTypeInContext(unit->llvm, lanes_of(type) * width_of(unit, type));
  if (!check_type(unit, old, whole))
    return NULL;
  if (LLVMIsALoadInst(old))
    return build_regrouped(unit, build_load(unit, whole, place_of_access(old)), type);
  return build_store(unit, build_regrouped(unit, operand(old, 0), whole), place_of_access(old));
}

EXPANSION_PASS(bitcasts_pass, "bitcasts", NEED_BITCASTS, expand_bitcast);
