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

static void emit_intrinsic(Emitter *e, LLVMValueRef call, const Callee *callee) {
  Selection selection = select_intrinsic(e->unit, call);
  if (selection.kind == SELECT_NOTHING)
    refuse(e, "the target has no instruction for %s", callee->name);
  if (selection.kind == SELECT_COPY)
    emit_memory_copy(e, call, SpvOpCopyMemorySized);
  if (selection.kind == SELECT_NOTHING || selection.kind == SELECT_COPY ||
      selection.kind == SELECT_DROP)
    return;
  Id ids[COUNT_OF(selection.arguments)], type = type_id(e, LLVMTypeOf(call));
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
  // In the full profile mad is either an fma or a multiply and an add, which is what fmuladd allows
  // (OpenCL SPIR-V Environment, "Relative Error as ULPs").
  uint32_t op = selection.kind == SELECT_MULTIPLY_ADD ? OpenCLstd_Mad : selection.op;
  define_value(e, call,
               selection.kind == SELECT_CORE || selection.kind == SELECT_SHIFTS
                   ? emit_value(e, (SpvOp)op, type, operands)
                   : emit_extended(e, op, type, operands));
}

void emit_call(Emitter *e, LLVMValueRef call, SpvOp op) {
  (void)op;
  LLVMValueRef function = LLVMIsAFunction(LLVMGetCalledValue(call));
  if (!function || LLVMGetCalledFunctionType(call) != LLVMGlobalGetValueType(function)) {
    refuse(e, "%s is not supported",
           LLVMIsAInlineAsm(LLVMGetCalledValue(call)) ? "inline assembly" : "an indirect call");
    return;
  }
  const Callee *callee = callee_of(e->unit, function);
  if (callee->form == FORM_FUNCTION)
    emit_function_call(e, call, function);
  else if (callee->form == FORM_INTRINSIC)
    emit_intrinsic(e, call, callee);
  else
    emit_builtin(e, call, callee);
}
