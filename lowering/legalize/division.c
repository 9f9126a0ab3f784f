// Divides integers of more than 64 bits by shifting and subtracting, one bit of the quotient a
// round. The loop has no branch of its own, so it serves vectors too.
#include "lowering/legalize/expand.h"

#include "lowering/build/flow.h"

static LLVMValueRef build_unsigned(Unit *unit, LLVMValueRef rest, LLVMValueRef dividend,
                                   LLVMValueRef divisor, bool wants_remainder) {
  unsigned width = width_of(unit, LLVMTypeOf(dividend));
  Loop loop = open_counted_loop(unit, rest, const_integer(unit->i32, width));
  // The dividend's bits leave `quotient` at the top as the quotient's enter at the bottom. After k
  // rounds the remainder is below 2^k, so doubling it never overflows.
  LLVMValueRef quotient = loop_variable(unit, &loop, dividend);
  LLVMValueRef remainder = loop_variable(unit, &loop, LLVMConstNull(LLVMTypeOf(dividend)));
  LLVMValueRef one = const_integer(LLVMTypeOf(dividend), 1);
  LLVMValueRef doubled = build_funnel(unit, LLVMShl, remainder, quotient, one);
  LLVMValueRef fits = build_icmp(unit, LLVMIntUGE, doubled, divisor);
  LLVMValueRef reduced = build_op(unit, LLVMSub, doubled, divisor);
  loop_carry(unit, remainder, build_select(unit, fits, reduced, doubled));
  LLVMValueRef shifted = build_op(unit, LLVMShl, quotient, one);
  loop_carry(unit, quotient,
             build_op(unit, LLVMOr, shifted, build_resize(unit, fits, width, false)));
  close_loop(unit, &loop);
  return wants_remainder ? remainder : quotient;
}

static LLVMValueRef expand_division(Unit *unit, LLVMValueRef old) {
  LLVMOpcode opcode = LLVMGetInstructionOpcode(old);
  bool wants_remainder = opcode == LLVMURem || opcode == LLVMSRem;
  LLVMValueRef a = operand(old, 0), b = operand(old, 1);
  if (opcode == LLVMUDiv || opcode == LLVMURem)
    return build_unsigned(unit, old, a, b, wants_remainder);
  LLVMValueRef a_is_negative = build_icmp_to(unit, LLVMIntSLT, a, 0);
  LLVMValueRef b_is_negative = build_icmp_to(unit, LLVMIntSLT, b, 0);
  a = build_negation_if(unit, a_is_negative, a);
  b = build_negation_if(unit, b_is_negative, b);
  LLVMValueRef result = build_unsigned(unit, old, a, b, wants_remainder);
  return build_negation_if(
      unit, wants_remainder ? a_is_negative : build_op(unit, LLVMXor, a_is_negative, b_is_negative),
      result);
}

EXPANSION_PASS(division_pass, "division", NEED_DIVISION, expand_division);
