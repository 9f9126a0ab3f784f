// Sets of lanes. They are kept in 32-bit words, as a ballot is, and so need no wider integers.
#include "lowering/groups/sizes/emulation.h"

unsigned words_in_mask(const Emulation *e) { return (e->size + WORD_BITS - 1) / WORD_BITS; }

Mask empty_mask(const Emulation *e) {
  LLVMValueRef zero = LLVMConstNull(e->unit->i32);
  return (Mask){{zero, zero, zero, zero}};
}

Mask lanes_below(const Emulation *e, LLVMValueRef end) {
  Unit *unit = e->unit;
  LLVMValueRef all = LLVMConstAllOnes(unit->i32);
  Mask mask = empty_mask(e);
  for (int64_t i = 0; i < words_in_mask(e); i++) {
    LLVMValueRef from_end = build_op(unit, LLVMShl, all, build_op_by(unit, LLVMAnd, end, 31));
    LLVMValueRef part = build_select(unit, build_icmp_to(unit, LLVMIntULT, end, i * WORD_BITS),
                                     mask.words[i], build_op(unit, LLVMXor, from_end, all));
    mask.words[i] =
        build_select(unit, build_icmp_to(unit, LLVMIntULT, end, (i + 1) * WORD_BITS), part, all);
  }
  return mask;
}

Mask lanes_between(const Emulation *e, LLVMValueRef first, LLVMValueRef end) {
  Mask mask = lanes_below(e, end), before = lanes_below(e, first);
  for (unsigned i = 0; i < words_in_mask(e); i++)
    mask.words[i] = build_op(e->unit, LLVMXor, mask.words[i], before.words[i]);
  return mask;
}

Mask lanes_covered(const Emulation *e, SpvGroupOperation operation) {
  if (operation == SpvGroupOperationReduce)
    return lanes_below(e, const_integer(e->unit->i32, e->size));
  return lanes_below(
      e, build_op_by(e->unit, LLVMAdd, e->lane, operation == SpvGroupOperationInclusiveScan));
}

Mask common_lanes(const Emulation *e, Mask a, Mask b) {
  for (unsigned i = 0; i < MASK_WORDS; i++)
    a.words[i] = build_op(e->unit, LLVMAnd, a.words[i], b.words[i]);
  return a;
}

void add_lane_if(const Emulation *e, Mask *mask, int64_t lane, LLVMValueRef condition) {
  Unit *unit = e->unit;
  LLVMValueRef bit = const_integer(unit->i32, (int32_t)(1U << lane % WORD_BITS));
  LLVMValueRef *word = &mask->words[lane / WORD_BITS];
  *word =
      build_op(unit, LLVMOr, *word, build_select(unit, condition, bit, LLVMConstNull(unit->i32)));
}

LLVMValueRef has_lane(const Emulation *e, Mask mask, LLVMValueRef lane) {
  Unit *unit = e->unit;
  LLVMValueRef word = mask.words[0];
  for (int64_t i = 1; i < words_in_mask(e); i++)
    word = build_select(unit, build_icmp_to(unit, LLVMIntUGE, lane, i * WORD_BITS), mask.words[i],
                        word);
  word = build_op(unit, LLVMLShr, word, build_op_by(unit, LLVMAnd, lane, WORD_BITS - 1));
  return build_icmp_to(unit, LLVMIntNE, build_op_by(unit, LLVMAnd, word, 1), 0);
}

LLVMValueRef count_lanes(const Emulation *e, Mask mask) {
  LLVMValueRef count = LLVMConstNull(e->unit->i32);
  for (unsigned i = 0; i < words_in_mask(e); i++)
    count = build_op(e->unit, LLVMAdd, count, build_unary(e->unit, "llvm.ctpop", mask.words[i]));
  return count;
}

LLVMValueRef lowest_lane(const Emulation *e, Mask mask) {
  Unit *unit = e->unit;
  LLVMValueRef lane = LLVMConstAllOnes(unit->i32);
  for (int64_t i = words_in_mask(e); i--;) {
    LLVMValueRef bit = build_zero_count(unit, "llvm.cttz", mask.words[i]);
    lane = build_select(unit, build_icmp_to(unit, LLVMIntNE, mask.words[i], 0),
                        build_op_by(unit, LLVMAdd, bit, i * WORD_BITS), lane);
  }
  return lane;
}

LLVMValueRef highest_lane(const Emulation *e, Mask mask) {
  Unit *unit = e->unit;
  LLVMValueRef lane = LLVMConstAllOnes(unit->i32);
  for (int64_t i = 0; i < words_in_mask(e); i++) {
    LLVMValueRef last = const_integer(unit->i32, (i + 1) * WORD_BITS - 1);
    LLVMValueRef above = build_zero_count(unit, "llvm.ctlz", mask.words[i]);
    lane = build_select(unit, build_icmp_to(unit, LLVMIntNE, mask.words[i], 0),
                        build_op(unit, LLVMSub, last, above), lane);
  }
  return lane;
}
