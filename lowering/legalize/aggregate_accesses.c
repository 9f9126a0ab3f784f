// Selects aggregates member by member, and loads and stores in the same way those that memory
// cannot hold as they are. OpSelect takes no aggregate before SPIR-V 1.4.
#include "lowering/legalize/expand.h"

#include "lowering/build/members.h"

static LLVMValueRef build_member(Unit *unit, LLVMValueRef aggregate, unsigned index) {
  return LLVMBuildExtractValue(unit->builder, aggregate, index, "");
}

static LLVMValueRef expand_member(Unit *unit, LLVMValueRef access, LLVMTypeRef type,
                                  unsigned index) {
  if (LLVMIsASelectInst(access)) {
    LLVMValueRef yes = build_member(unit, operand(access, 1), index);
    LLVMValueRef no = build_member(unit, operand(access, 2), index);
    return build_select(unit, operand(access, 0), yes, no);
  }
  Place place = place_at_offset(unit, place_of_access(access), member_offset(unit, type, index));
  if (LLVMIsALoadInst(access))
    return build_load(unit, member_type(type, index), place);
  return build_store(unit, build_member(unit, operand(access, 0), index), place);
}

static LLVMValueRef expand_access(Unit *unit, LLVMValueRef access) {
  bool is_store = LLVMIsAStoreInst(access);
  LLVMTypeRef type = LLVMTypeOf(is_store ? operand(access, 0) : access);
  LLVMValueRef whole = LLVMGetPoison(type);
  if (!size_of(unit, type) || !check_unrollable(unit, access, type))
    return whole;
  for (unsigned i = 0; i < member_count(type); i++) {
    LLVMValueRef member = expand_member(unit, access, type, i);
    if (!is_store)
      whole = LLVMBuildInsertValue(unit->builder, whole, member, i, "");
  }
  return whole;
}

EXPANSION_PASS(aggregate_accesses_pass, "aggregate-accesses", NEED_AGGREGATE_ACCESSES,
               expand_access);
