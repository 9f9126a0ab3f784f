// What emission does differently for OpenCL. ApiEmitter says when each is called.
#pragma once

#include "emit/emitter.h"

// attributes.c

void decorate_parameter(Emitter *e, LLVMValueRef function, LLVMAttributeIndex index, Id id);

// float_operations.c

void control_kernel_instruction(Emitter *e, LLVMValueRef instruction, Id id, SpvOp op,
                                uint32_t extended);

// handles.c

Id handle_type_id(Emitter *e, LLVMTypeRef type);

// variables.c

void emit_variable(Emitter *e, LLVMValueRef variable);
void emit_function_variable(Emitter *e, LLVMValueRef alloca);
