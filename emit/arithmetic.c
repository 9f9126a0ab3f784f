// Arithmetic, comparisons, conversions and select.
#include "emit/emitter.h"

#include <spirv/unified1/OpenCL.std.h>

static bool is_bool(const Emitter *e, LLVMTypeRef type) { return scalar_of(type) == e->unit->i1; }

// SPIR-V's bool is no integer: it has logic, and nothing else.
static SpvOp on_bools(Emitter *e, SpvOp op) {
  switch (op) {
  case SpvOpBitwiseAnd:
    return SpvOpLogicalAnd;
  case SpvOpBitwiseOr:
    return SpvOpLogicalOr;
  case SpvOpBitwiseXor:
  case SpvOpINotEqual:
    return SpvOpLogicalNotEqual;
  case SpvOpIEqual:
    return SpvOpLogicalEqual;
  default:
    return (SpvOp)refuse(e, "SPIR-V has no such operation on i1");
  }
}

static Id emit_binary(Emitter *e, LLVMValueRef instruction, SpvOp op) {
  return emit_value(e, op, type_id(e, LLVMTypeOf(instruction)),
                    OPERANDS(operand_id(e, instruction, 0), operand_id(e, instruction, 1)));
}

void emit_integer_arithmetic(Emitter *e, LLVMValueRef instruction, SpvOp op) {
  Id id = emit_binary(e, instruction, is_bool(e, LLVMTypeOf(instruction)) ? on_bools(e, op) : op);
  if (e->body.keeps_wrap_flags &&
      (op == SpvOpIAdd || op == SpvOpISub || op == SpvOpIMul || op == SpvOpShiftLeftLogical))
    decorate_wrap_flags(e, instruction, id);
  define_value(e, instruction, id);
}

uint32_t fast_math_mode(LLVMFastMathFlags flags) {
  return (flags & LLVMFastMathNoNaNs ? SpvFPFastMathModeNotNaNMask : 0) |
         (flags & LLVMFastMathNoInfs ? SpvFPFastMathModeNotInfMask : 0) |
         (flags & LLVMFastMathNoSignedZeros ? SpvFPFastMathModeNSZMask : 0) |
         (flags & LLVMFastMathAllowReciprocal ? SpvFPFastMathModeAllowRecipMask : 0);
}

void emit_float_arithmetic(Emitter *e, LLVMValueRef instruction, SpvOp op) {
  Id type = type_id(e, LLVMTypeOf(instruction)), id;
  LLVMFastMathFlags flags = LLVMGetFastMathFlags(instruction);
  if (op == SpvOpFNegate) {
    id = emit_value(e, op, type, OPERANDS(operand_id(e, instruction, 0)));
  } else if (op == SpvOpFRem) { // frem is exact, and so is fmod; OpFRem need not be
    id = emit_extended(e, OpenCLstd_Fmod, type,
                       OPERANDS(operand_id(e, instruction, 0), operand_id(e, instruction, 1)));
  } else {
    id = emit_binary(e, instruction, op);
    e->body.summary->forbids_contraction |= op != SpvOpFDiv && !(flags & LLVMFastMathAllowContract);
  }
  control_instruction(e, instruction, id, op, 0);
  define_value(e, instruction, id);
}

// Pointers compare as integers: OpPtrEqual needs SPIR-V 1.4 and equal types, and has no ordering.
static Id compared_id(Emitter *e, LLVMValueRef value) {
  Id id = value_id(e, value);
  return is_pointer(LLVMTypeOf(value))
             ? emit_value(e, SpvOpConvertPtrToU, type_id(e, e->unit->size_type), OPERANDS(id))
             : id;
}

void emit_integer_compare(Emitter *e, LLVMValueRef instruction, SpvOp op) {
  static const SpvOp ops[] = {
      [LLVMIntEQ] = SpvOpIEqual,        [LLVMIntNE] = SpvOpINotEqual,
      [LLVMIntUGT] = SpvOpUGreaterThan, [LLVMIntUGE] = SpvOpUGreaterThanEqual,
      [LLVMIntULT] = SpvOpULessThan,    [LLVMIntULE] = SpvOpULessThanEqual,
      [LLVMIntSGT] = SpvOpSGreaterThan, [LLVMIntSGE] = SpvOpSGreaterThanEqual,
      [LLVMIntSLT] = SpvOpSLessThan,    [LLVMIntSLE] = SpvOpSLessThanEqual,
  };
  LLVMValueRef left = LLVMGetOperand(instruction, 0), right = LLVMGetOperand(instruction, 1);
  op = ops[LLVMGetICmpPredicate(instruction)];
  if (is_bool(e, LLVMTypeOf(left)))
    op = on_bools(e, op);
  define_value(e, instruction,
               emit_value(e, op, type_id(e, LLVMTypeOf(instruction)),
                          OPERANDS(compared_id(e, left), compared_id(e, right))));
}

void emit_float_compare(Emitter *e, LLVMValueRef instruction, SpvOp op) {
  static const SpvOp ops[] = {
      [LLVMRealPredicateFalse] = SpvOpNop,    [LLVMRealPredicateTrue] = SpvOpNop,
      [LLVMRealOEQ] = SpvOpFOrdEqual,         [LLVMRealONE] = SpvOpFOrdNotEqual,
      [LLVMRealOGT] = SpvOpFOrdGreaterThan,   [LLVMRealOGE] = SpvOpFOrdGreaterThanEqual,
      [LLVMRealOLT] = SpvOpFOrdLessThan,      [LLVMRealOLE] = SpvOpFOrdLessThanEqual,
      [LLVMRealUEQ] = SpvOpFUnordEqual,       [LLVMRealUNE] = SpvOpFUnordNotEqual,
      [LLVMRealUGT] = SpvOpFUnordGreaterThan, [LLVMRealUGE] = SpvOpFUnordGreaterThanEqual,
      [LLVMRealULT] = SpvOpFUnordLessThan,    [LLVMRealULE] = SpvOpFUnordLessThanEqual,
      [LLVMRealORD] = SpvOpOrdered,           [LLVMRealUNO] = SpvOpUnordered,
  };
  LLVMRealPredicate predicate = LLVMGetFCmpPredicate(instruction);
  op = ops[predicate];
  Id id = op ? emit_binary(e, instruction, op)
             : integer_id(e, LLVMTypeOf(instruction), predicate == LLVMRealPredicateTrue ? -1 : 0);
  control_instruction(e, instruction, id, op, 0);
  define_value(e, instruction, id);
}

static Id convert_from_bool(Emitter *e, Id truth, SpvOp op, LLVMTypeRef to) {
  if (op == SpvOpUConvert || op == SpvOpSConvert)
    return emit_bool_as(e, truth, to, op == SpvOpUConvert ? 1 : -1);
  if (op != SpvOpConvertUToF && op != SpvOpConvertSToF)
    return on_bools(e, op);
  LLVMTypeRef integer = shaped_like(e->unit->i32, to);
  Id number = emit_bool_as(e, truth, integer, op == SpvOpConvertUToF ? 1 : -1);
  return emit_value(e, op, type_id(e, to), OPERANDS(number));
}

static Id truncate_to_bool(Emitter *e, Id value, LLVMTypeRef from, LLVMTypeRef to) {
  Id low =
      emit_value(e, SpvOpBitwiseAnd, type_id(e, from), OPERANDS(value, integer_id(e, from, 1)));
  return emit_value(e, SpvOpINotEqual, type_id(e, to), OPERANDS(low, integer_id(e, from, 0)));
}

void emit_conversion(Emitter *e, LLVMValueRef instruction, SpvOp op) {
  LLVMValueRef operand = LLVMGetOperand(instruction, 0);
  LLVMTypeRef from = LLVMTypeOf(operand), to = LLVMTypeOf(instruction);
  if (from == to) {
    emit_copy(e, instruction, op);
    return;
  }
  Id value = value_id(e, operand);
  if (is_bool(e, from)) {
    define_value(e, instruction, convert_from_bool(e, value, op, to));
  } else if (is_bool(e, to)) {
    define_value(e, instruction,
                 op == SpvOpUConvert ? truncate_to_bool(e, value, from, to) : on_bools(e, op));
  } else {
    const Pointee *type = inferred_type(e, instruction);
    Id id = emit_value(e, op, full_type_id(e, type), OPERANDS(value));
    if ((op >= SpvOpConvertFToU && op <= SpvOpConvertUToF) || op == SpvOpFConvert)
      control_instruction(e, instruction, id, op, 0);
    define_typed(e, instruction, id, type);
  }
}

void emit_select(Emitter *e, LLVMValueRef instruction, SpvOp op) {
  const Pointee *type = inferred_type(e, instruction);
  if (!is_pointer(type->type) && !is_integer(scalar_of(type->type)) &&
      !is_float(scalar_of(type->type)))
    require_version(&e->module, 4, "a select of this type");
  LLVMValueRef condition = LLVMGetOperand(instruction, 0);
  Id condition_id = value_id(e, condition);
  if (!is_vector(LLVMTypeOf(condition))) // before SPIR-V 1.4 it has as many lanes as the result
    condition_id = emit_splat(e, condition_id, shaped_like(e->unit->i1, type->type));
  Operands operands = OPERANDS(condition_id, value_as(e, LLVMGetOperand(instruction, 1), type),
                               value_as(e, LLVMGetOperand(instruction, 2), type));
  define_typed(e, instruction, emit_value(e, op, full_type_id(e, type), operands), type);
}

void emit_copy(Emitter *e, LLVMValueRef instruction, SpvOp op) {
  (void)op;
  LLVMValueRef operand = LLVMGetOperand(instruction, 0);
  if (is_pointer(LLVMTypeOf(operand))) // the two share their casts
    map_put(&e->unit->scratch, &e->body.pointers, instruction, pointer_of(e, operand));
  else
    define_value(e, instruction, value_id(e, operand));
}
