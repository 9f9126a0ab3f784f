// Integer dot products, for a target that has their extension. Otherwise lowering has written them
// out.
#include "emit/builtins/builtins.h"

Id emit_integer_dot(Emitter *e, LLVMValueRef call, const Callee *callee) {
  static const SpvOp ops[2][3] = {{SpvOpUDot, SpvOpSUDot, SpvOpSDot},
                                  {SpvOpUDotAccSat, SpvOpSUDotAccSat, SpvOpSDotAccSat}};
  bool accumulates = callee->dot.accumulates;
  unsigned first = !callee->dot.is_signed[0] && callee->dot.is_signed[1]; // signed goes first
  Indices *operands =
      start_operands(e, OPERANDS(operand_id(e, call, first), operand_id(e, call, 1 - first)));
  if (accumulates)
    vec_push(&e->unit->scratch, operands, operand_id(e, call, 2));
  if (callee->dot.is_packed)
    vec_push(&e->unit->scratch, operands, SpvPackedVectorFormatPackedVectorFormat4x8Bit);
  return emit_required(e, call, callee,
                       ops[accumulates][callee->dot.is_signed[0] + callee->dot.is_signed[1]],
                       operands_in(operands));
}
