// Maths, integer, relational and conversion builtins, and vector loads and stores.
#include "emit/builtins/builtins.h"

// OpenCL C has overloads such as fmin(float4, float); the instructions take only equal shapes.
static Id widened_argument(Emitter *e, LLVMValueRef call, const Callee *callee, unsigned index) {
  Id id = argument_id(e, call, callee, index);
  if (!needs_splat(call, callee, index))
    return id;
  return emit_splat(e, id, shaped_like(argument_type(call, index), LLVMTypeOf(call)));
}

Id emit_opencl_extended(Emitter *e, LLVMValueRef call, const Callee *callee) {
  if (callee->extended == OpenCLstd_Printf && space_of(LLVMGetOperand(call, 0)) != SPACE_CONSTANT)
    require_extension(&e->module, "SPV_EXT_relaxed_printf_string_address_space",
                      "a printf format outside constant memory");
  Indices *operands = start_operands(e, NO_OPERANDS);
  for (unsigned i = 0, count = LLVMGetNumArgOperands(call); i < count; i++)
    vec_push(&e->unit->scratch, operands, widened_argument(e, call, callee, i));
  return emit_extended(e, callee->extended, type_id(e, LLVMTypeOf(call)), operands_in(operands));
}

Id emit_glsl(Emitter *e, LLVMValueRef call, const Callee *callee) {
  Indices *operands = start_operands(e, NO_OPERANDS);
  for (unsigned i = 0; i < callee->parameter_count; i++)
    vec_push(&e->unit->scratch, operands, argument_id(e, call, callee, i));
  return emit_extended(e, callee->glsl, type_id(e, LLVMTypeOf(call)), operands_in(operands));
}

// Some of these end in a literal: a load's number of lanes, or a store's rounding mode.
Id emit_vector_memory(Emitter *e, LLVMValueRef call, const Callee *callee) {
  LLVMTypeRef type = LLVMTypeOf(call);
  unsigned count = callee->required_count;
  Indices *operands = start_operands(e, NO_OPERANDS);
  for (unsigned i = 0; i < count; i++)
    vec_push(&e->unit->scratch, operands, argument_id(e, call, callee, i));
  if (grammar_by_value(&grammar_opencl, callee->extended)->operand_count > count) {
    uint32_t literal = is_void(type) ? (uint32_t)callee->rounding : lanes_of(type);
    vec_push(&e->unit->scratch, operands,
             callee->parameter_count > count ? literal_argument(e, call, count) : literal);
  }
  return emit_extended(e, callee->extended, type_id(e, type), operands_in(operands));
}

Id emit_sign_test(Emitter *e, LLVMValueRef call, const Callee *callee) {
  LLVMTypeRef type = argument_type(call, 0);
  Id truth = emit_value(e, SpvOpSLessThan, type_id(e, shaped_like(e->unit->i1, type)),
                        OPERANDS(operand_id(e, call, 0), integer_id(e, type, 0)));
  if (is_vector(type))
    truth = emit_value(e, callee->op, type_id(e, e->unit->i1), OPERANDS(truth));
  return emit_bool_as(e, truth, LLVMTypeOf(call), 1);
}

Id emit_dot(Emitter *e, LLVMValueRef call, const Callee *callee) {
  return emit_value(e, is_vector(argument_type(call, 0)) ? callee->op : SpvOpFMul,
                    type_id(e, LLVMTypeOf(call)),
                    OPERANDS(operand_id(e, call, 0), operand_id(e, call, 1)));
}

Id emit_convert(Emitter *e, LLVMValueRef call, const Callee *callee) {
  // By the class of the operand, then that of the result.
  static const SpvOp ops[CLASS_OTHER][CLASS_OTHER] = {
      [CLASS_FLOAT] = {SpvOpFConvert, SpvOpConvertFToS, SpvOpConvertFToU},
      [CLASS_SIGNED] = {SpvOpConvertSToF, SpvOpSConvert, SpvOpSConvert},
      [CLASS_UNSIGNED] = {SpvOpConvertUToF, SpvOpUConvert, SpvOpUConvert},
  };
  NumberClass from = callee->number_class, to = callee->result_class;
  LLVMTypeRef type = LLVMTypeOf(call);
  Id value = operand_id(e, call, 0);
  bool between_integers = from != CLASS_FLOAT && to != CLASS_FLOAT;
  if (between_integers && callee->saturates && from != to)
    return emit_value(e, from == CLASS_SIGNED ? SpvOpSatConvertSToU : SpvOpSatConvertUToS,
                      type_id(e, type), OPERANDS(value));
  if (type == argument_type(call, 0))
    return value;
  Id id = emit_value(e, ops[from][to], type_id(e, type), OPERANDS(value));
  decorate_conversion(e, id, between_integers ? NO_ROUNDING : callee->rounding,
                      callee->saturates && to != CLASS_FLOAT);
  return id;
}
