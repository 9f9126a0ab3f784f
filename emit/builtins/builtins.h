// Calls of builtins: a function for each Form of spirv/builtins.h.
#pragma once

#include "analysis/builtin_operands.h"
#include "emit/emitter.h"

void emit_builtin(Emitter *e, LLVMValueRef call, const Callee *callee);

// Returns the id of the result, if there is one.
typedef Id BuiltinEmitter(Emitter *e, LLVMValueRef call, const Callee *callee);
BuiltinEmitter emit_opencl_extended, emit_vector_memory, emit_glsl, emit_sign_test, emit_dot,
    emit_convert;                                                                // numeric.c
BuiltinEmitter emit_work_item, emit_barrier;                                     // work_items.c
BuiltinEmitter emit_image_read, emit_image_write, emit_image_size, emit_sampler; // images.c
BuiltinEmitter emit_recipe;                                                      // recipes.c
BuiltinEmitter emit_spirv_instruction;                                           // instructions.c
BuiltinEmitter emit_spec_constant;                                               // spec_constants.c
BuiltinEmitter emit_integer_dot;                                                 // integers.c

// requirements.c
void require_instruction(Emitter *e, const GrammarEntry *entry, LLVMValueRef call,
                         const Callee *callee);
void require_atomic(Emitter *e, SpvOp op, LLVMTypeRef type);
void require_image_operands(Emitter *e, uint32_t mask);

// An argument; a pointer has the pointee that the builtin's signature gives it, if any.
Id argument_id(Emitter *e, LLVMValueRef call, const Callee *callee, unsigned index);
// An argument that must be an integer constant.
uint32_t literal_argument(Emitter *e, LLVMValueRef call, unsigned index);
// An integer argument as a bool, or as a vector of them.
Id bool_argument(Emitter *e, LLVMValueRef call, unsigned index);
// The one instruction that a call stands for, with all that it needs. A bool becomes the call's
// type.
Id emit_required(Emitter *e, LLVMValueRef call, const Callee *callee, SpvOp op, Operands operands);
// The type of a builtin's result. A cast's result points at what its argument does.
const Pointee *builtin_result_type(Emitter *e, LLVMValueRef call, const Callee *callee);
void decorate_conversion(Emitter *e, Id id, int rounding, bool saturates);

static inline LLVMTypeRef argument_type(LLVMValueRef call, unsigned index) {
  return LLVMTypeOf(LLVMGetOperand(call, index));
}
