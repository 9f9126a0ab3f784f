// Lanes of vectors, and members of structs and arrays.
#include "emit/emitter.h"
#include "utils/llvm/extras.h"

// A lane past the end gives poison in LLVM and an invalid module in SPIR-V. Any other lane will do.
static uint32_t constant_lane(LLVMValueRef index, LLVMValueRef vector) {
  return (uint32_t)(LLVMConstIntGetZExtValue(index) % lanes_of(LLVMTypeOf(vector)));
}

// One that is known only at run time is undefined behaviour (OpVectorExtractDynamic), and LLVM
// may well compute it ahead of the test that guards it. LLVM reads the index as unsigned.
static Id dynamic_lane(Emitter *e, LLVMValueRef index, LLVMValueRef vector) {
  Id id = value_id(e, index);
  LLVMTypeRef type = LLVMTypeOf(index);
  unsigned lanes = lanes_of(LLVMTypeOf(vector));
  if (type == e->unit->i1)
    return emit_bool_as(e, id, e->unit->i32, 1);
  if (llvm_known_maximum(e->unit->module, index) < lanes)
    return id;
  return emit_value(e, SpvOpUMod, type_id(e, type), OPERANDS(id, integer_id(e, type, lanes)));
}

void emit_extract_lane(Emitter *e, LLVMValueRef instruction, SpvOp op) {
  LLVMValueRef vector = LLVMGetOperand(instruction, 0), index = LLVMGetOperand(instruction, 1);
  bool is_constant = LLVMIsAConstantInt(index);
  Operands operands = OPERANDS(value_id(e, vector), is_constant ? constant_lane(index, vector)
                                                                : dynamic_lane(e, index, vector));
  define_value(e, instruction,
               emit_value(e, is_constant ? SpvOpCompositeExtract : op,
                          type_id(e, LLVMTypeOf(instruction)), operands));
}

void emit_insert_lane(Emitter *e, LLVMValueRef instruction, SpvOp op) {
  LLVMValueRef index = LLVMGetOperand(instruction, 2);
  Id type = type_id(e, LLVMTypeOf(instruction));
  Id vector = operand_id(e, instruction, 0), element = operand_id(e, instruction, 1);
  define_value(e, instruction,
               LLVMIsAConstantInt(index)
                   ? emit_value(e, SpvOpCompositeInsert, type,
                                OPERANDS(element, vector, constant_lane(index, instruction)))
                   : emit_value(e, op, type,
                                OPERANDS(vector, element, dynamic_lane(e, index, instruction))));
}

void emit_shuffle(Emitter *e, LLVMValueRef instruction, SpvOp op) {
  Indices *operands =
      start_operands(e, OPERANDS(operand_id(e, instruction, 0), operand_id(e, instruction, 1)));
  unsigned source_lanes = lanes_of(LLVMTypeOf(LLVMGetOperand(instruction, 0)));
  for (unsigned i = 0, count = LLVMGetNumMaskElements(instruction); i < count; i++) {
    int lane = LLVMGetMaskValue(instruction, i); // poison gets a value, as everywhere
    vec_push(&e->unit->scratch, operands, lane < 0 ? i % source_lanes : (unsigned)lane);
  }
  define_value(e, instruction,
               emit_value(e, op, type_id(e, LLVMTypeOf(instruction)), operands_in(operands)));
}

static Operands indices_of(LLVMValueRef instruction) {
  return (Operands){LLVMGetIndices(instruction), LLVMGetNumIndices(instruction)};
}

static const Pointee *selected_type(Emitter *e, LLVMValueRef instruction) {
  const Pointee *type = pointee_for(e->types, LLVMTypeOf(LLVMGetOperand(instruction, 0)), NULL);
  Operands indices = indices_of(instruction);
  vec_each(index, &indices)
    type = part_full_type(e, type->type, *index);
  return type;
}

void emit_extract_member(Emitter *e, LLVMValueRef instruction, SpvOp op) {
  const Pointee *type = selected_type(e, instruction);
  Indices *operands = start_operands(e, OPERANDS(operand_id(e, instruction, 0)));
  push_operands(&e->unit->scratch, operands, indices_of(instruction));
  define_typed(e, instruction, emit_value(e, op, full_type_id(e, type), operands_in(operands)),
               type);
}

void emit_insert_member(Emitter *e, LLVMValueRef instruction, SpvOp op) {
  Id member = value_as(e, LLVMGetOperand(instruction, 1), selected_type(e, instruction));
  Indices *operands = start_operands(e, OPERANDS(member, operand_id(e, instruction, 0)));
  push_operands(&e->unit->scratch, operands, indices_of(instruction));
  define_value(e, instruction,
               emit_value(e, op, type_id(e, LLVMTypeOf(instruction)), operands_in(operands)));
}
