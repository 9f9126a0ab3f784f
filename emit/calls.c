// Calls of functions and of LLVM's intrinsics. Builtins are in builtins/.
#include "analysis/intrinsics.h"
#include "emit/builtins/builtins.h"

#include <spirv/unified1/OpenCL.std.h>

static void emit_function_call(Emitter *e, LLVMValueRef call, LLVMValueRef function) {
  if (is_kernel(function))
    refuse(e, "SPIR-V cannot call the kernel '%s'", name_of(function));
  // What an import does is unknown, and its module has no entry point through which to say.
  e->body.summary->forbids_contraction |= LLVMIsDeclaration(function);
  Indices *operands = start_operands(e, OPERANDS(function_id(e, function)));
  for (unsigned i = 0, count = LLVMCountParams(function); i < count; i++) {
    LLVMValueRef parameter = LLVMGetParam(function, i), argument = LLVMGetOperand(call, i);
    vec_push(&e->unit->scratch, operands,
             is_pointer(LLVMTypeOf(parameter))
                 ? pointer_as(e, argument, inferred_type(e, parameter))
                 : value_id(e, argument));
  }
  const Pointee *type = result_type(e, function);
  define_typed(e, call,
               emit_value(e, SpvOpFunctionCall, full_type_id(e, type), operands_in(operands)),
               type);
}

// In the full profile mad is either an fma or a multiply and an add, which is what fmuladd allows
// (OpenCL SPIR-V Environment, "Relative Error as ULPs").
static Id emit_multiply_add(Emitter *e, Id type, Operands operands) {
  if (e->unit->options->contraction != CONTRACT_OFF)
    return emit_extended(e, OpenCLstd_Mad, type, operands);
  Id product = emit_value(e, SpvOpFMul, type, (Operands){operands.items, 2});
  return emit_value(e, SpvOpFAdd, type, OPERANDS(product, operands.items[2]));
}

// What a floating-point call needs beside the extended instruction `op` that it has become.
static void control_extended(Emitter *e, LLVMValueRef call, uint32_t op) {
  if (e->unit->error || !is_float(scalar_of(LLVMTypeOf(call))))
    return;
  control_instruction(e, call, value_id(e, call), SpvOpExtInst, op);
}

static void control_builtin(Emitter *e, LLVMValueRef call, const Callee *callee) {
  if (callee->form == FORM_GLSL)
    control_extended(e, call, callee->glsl);
  else if (callee->form == FORM_EXTENDED)
    control_extended(e, call, callee->extended);
  else if ((callee->form == FORM_INSTRUCTION || callee->form == FORM_DOT) && !e->unit->error &&
           callee->parameter_count && is_float(scalar_of(LLVMTypeOf(call))))
    control_instruction(e, call, value_id(e, call), callee->op, 0);
}

static void emit_intrinsic(Emitter *e, LLVMValueRef call, const Callee *callee) {
  Selection selection = select_intrinsic(e->unit, call);
  if (selection.kind == SELECT_NOTHING)
    refuse(e, "the target has no instruction for %s", callee->name);
  if (selection.kind == SELECT_COPY)
    emit_memory_copy(e, call, SpvOpCopyMemorySized);
  if (selection.kind == SELECT_NOTHING || selection.kind == SELECT_COPY ||
      selection.kind == SELECT_DROP)
    return;
  Id ids[COUNT_OF(selection.arguments)] = {0}, type = type_id(e, LLVMTypeOf(call));
  for (unsigned i = 0; i < selection.count; i++)
    ids[i] = operand_id(e, call, selection.arguments[i]);
  if (selection.kind == SELECT_SHIFTS) {
    LLVMTypeRef integer = LLVMTypeOf(call);
    int64_t amount = LLVMConstIntGetSExtValue(LLVMGetOperand(call, 2));
    Id up = integer_id(e, integer, amount);
    Id down = integer_id(e, integer, LLVMGetIntTypeWidth(integer) - amount);
    ids[0] = emit_value(e, SpvOpShiftLeftLogical, type, OPERANDS(ids[0], up));
    ids[1] = emit_value(e, SpvOpShiftRightLogical, type, OPERANDS(ids[1], down));
  }
  Operands operands = {ids, selection.count};
  if (selection.kind == SELECT_MULTIPLY_ADD)
    define_value(e, call, emit_multiply_add(e, type, operands));
  else if (selection.kind == SELECT_CORE || selection.kind == SELECT_SHIFTS)
    define_value(e, call, emit_value(e, (SpvOp)selection.op, type, operands));
  else
    define_value(e, call, emit_extended(e, selection.op, type, operands));
  if (selection.kind == SELECT_EXTENDED)
    control_extended(e, call, selection.op);
}

void emit_call(Emitter *e, LLVMValueRef call, SpvOp op) {
  (void)op;
  LLVMValueRef function = LLVMIsAFunction(LLVMGetCalledValue(call));
  if (!function || LLVMGetCalledFunctionType(call) != LLVMGlobalGetValueType(function)) {
    emit_indirect_call(e, call);
    return;
  }
  const Callee *callee = callee_of(e->unit, function);
  if (callee->form == FORM_FUNCTION)
    emit_function_call(e, call, function);
  else if (callee->form == FORM_INTRINSIC)
    emit_intrinsic(e, call, callee);
  else
    emit_builtin(e, call, callee);
  control_builtin(e, call, callee);
}
