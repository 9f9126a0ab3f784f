// Integer dot products and bit fields, for a target that has their extensions. Otherwise lowering
// has written them out.
#include "emit/builtins/builtins.h"

Id emit_integer_dot(Emitter *e, LLVMValueRef call, const Callee *callee) {
  static const SpvOp ops[2][3] = {{SpvOpUDot, SpvOpSUDot, SpvOpSDot},
                                  {SpvOpUDotAccSat, SpvOpSUDotAccSat, SpvOpSDotAccSat}};
  bool accumulates = callee->op & DOT_ACCUMULATES;
  unsigned first = !is_factor_signed(callee, 0) && is_factor_signed(callee, 1); // signed goes first
  Indices *operands =
      start_operands(e, OPERANDS(operand_id(e, call, first), operand_id(e, call, 1 - first)));
  if (accumulates)
    vec_push(&e->unit->scratch, operands, operand_id(e, call, 2));
  if (callee->op & DOT_PACKED)
    vec_push(&e->unit->scratch, operands, SpvPackedVectorFormatPackedVectorFormat4x8Bit);
  return emit_required(e, call, callee,
                       ops[accumulates][is_factor_signed(callee, 0) + is_factor_signed(callee, 1)],
                       operands_in(operands));
}

Id emit_bit_field(Emitter *e, LLVMValueRef call, const Callee *callee) {
  Indices *operands = start_operands(e, NO_OPERANDS);
  for (unsigned i = 0; i < callee->parameter_count; i++)
    vec_push(&e->unit->scratch, operands, operand_id(e, call, i));
  return emit_required(e, call, callee, (SpvOp)callee->op, operands_in(operands));
}
