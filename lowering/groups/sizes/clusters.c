// A narrow sub-group is a cluster of one of the device's least size. Clusters may part ways, since
// Vulkan's operations take the work-items that come. Only ballots and shuffles are used: the
// clustered operations have no scans, and not every device has them.
#include "lowering/groups/sizes/emulation.h"
#include "lowering/groups/sub_group.h"

static LLVMValueRef position(Emulation *e) {
  Unit *unit = e->unit;
  LLVMValueRef id = build_named_call(unit, "__spirv_BuiltInSubgroupId", unit->i32, NULL, 0);
  LLVMValueRef first = build_op_by(unit, LLVMMul, id, unit->target.min_sub_group_size);
  return build_op(unit, LLVMAdd, first, build_sub_group_index(unit));
}

// The device's lane at which the cluster starts.
static LLVMValueRef cluster_start(const Emulation *e) {
  return build_op_by(e->unit, LLVMAnd, e->position, e->unit->target.min_sub_group_size - e->size);
}

static LLVMValueRef shuffle(Emulation *e, LLVMValueRef value, LLVMValueRef lane) {
  lane = build_op_by(e->unit, LLVMAnd, lane, e->size - 1);
  return build_shuffle_from(e->unit, value, build_op(e->unit, LLVMOr, cluster_start(e), lane));
}

static Mask ballot(Emulation *e, LLVMValueRef condition) {
  Unit *unit = e->unit;
  LLVMValueRef all =
      build_named_call(unit, "__spirv_GroupNonUniformBallot", LLVMVectorType(unit->i32, MASK_WORDS),
                       ARGUMENTS(const_integer(unit->i32, SpvScopeSubgroup), condition));
  LLVMValueRef start = cluster_start(e), first = build_op_by(unit, LLVMLShr, start, 5);
  Mask mask = empty_mask(e);
  for (unsigned i = 0; i < words_in_mask(e); i++) {
    LLVMValueRef word =
        LLVMBuildExtractElement(unit->builder, all, build_op_by(unit, LLVMAdd, first, i), "");
    mask.words[i] =
        build_op(unit, LLVMLShr, word, build_op_by(unit, LLVMAnd, start, WORD_BITS - 1));
  }
  return common_lanes(e, mask, lanes_covered(e, SpvGroupOperationReduce));
}

// By pointer jumping (Wyllie), since any lane may be absent: each links to the nearest one before
// it whose value it has yet to take in, or to -1.
static LLVMValueRef scan(Emulation *e, const Combiner *combiner, SpvGroupOperation operation,
                         LLVMValueRef value, Mask among) {
  Unit *unit = e->unit;
  Mask active = common_lanes(e, among, ballot(e, LLVMConstAllOnes(unit->i1)));
  LLVMValueRef previous =
      highest_lane(e, common_lanes(e, active, lanes_covered(e, SpvGroupOperationExclusiveScan)));
  LLVMValueRef link = previous;
  for (uint32_t reach = 1; reach < e->size; reach *= 2) {
    LLVMValueRef is_linked = build_icmp_to(unit, LLVMIntSGE, link, 0);
    LLVMValueRef both = build_combination(unit, combiner, shuffle(e, value, link), value);
    value = build_select(unit, is_linked, both, value);
    if (2 * reach < e->size)
      link = build_select(unit, is_linked, shuffle(e, link, link), link);
  }
  if (operation == SpvGroupOperationInclusiveScan)
    return value;
  if (operation == SpvGroupOperationReduce)
    return shuffle(e, value, highest_lane(e, active));
  value = shuffle(e, value, previous);
  return build_select(unit, build_icmp_to(unit, LLVMIntSGE, previous, 0), value,
                      const_identity(unit, combiner, LLVMTypeOf(value)));
}

const Carriage cluster_carriage = {position, shuffle, scan, ballot};
