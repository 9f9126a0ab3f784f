// The block reads and writes of cl_intel_subgroups, as each work-item's own loads and stores. Lane
// i of its value is at pointer[sub-group local id + i * max sub-group size].
#include "lowering/build/builtin_calls.h"
#include "lowering/build/values.h"
#include "lowering/groups/sub_group.h"
#include "lowering/vulkan/passes.h"

static bool is_block_access(const Unit *unit, const Callee *callee) {
  (void)unit;
  return callee->op == SpvOpSubgroupBlockReadINTEL || callee->op == SpvOpSubgroupBlockWriteINTEL;
}

static LLVMValueRef expand(Unit *unit, LLVMValueRef call, const Callee *callee) {
  bool writes = callee->op == SpvOpSubgroupBlockWriteINTEL;
  bool fits = callee->parameter_count == 1U + writes && is_pointer(LLVMTypeOf(operand(call, 0))) &&
              is_void(LLVMTypeOf(call)) == writes;
  LLVMTypeRef type = LLVMTypeOf(fits && writes ? operand(call, 1) : call);
  LLVMTypeRef element = scalar_of(type);
  if (!fits || (!is_integer(element) && !is_float(element))) {
    unit_error(unit, call, "Vulkan has no %s with these arguments", callee->name);
    return NULL;
  }
  Place block = {operand(call, 0), size_of(unit, element), .is_volatile = false};
  LLVMValueRef index = build_sub_group_index(unit);
  LLVMValueRef size = is_vector(type) ? build_sub_group_size(unit) : NULL;
  LLVMValueRef result = LLVMGetPoison(type);
  for (unsigned lane = 0; lane < lanes_of(type); lane++) {
    if (lane)
      index = build_op(unit, LLVMAdd, index, size);
    Place place = place_at_index(unit, block, element, index);
    if (writes)
      build_store(unit, build_lane(unit, operand(call, 1), lane), place);
    else
      result = build_with_lane(unit, result, lane, build_load(unit, element, place));
  }
  return result;
}

static PassStatus run(Unit *unit) { return rewrite_builtin_calls(unit, is_block_access, expand); }

const Pass sub_group_blocks_pass = {
    .name = "sub-group-blocks", .keeps = ASPECT_BLOCKS, .on_module = run};
