// What emission does differently for Vulkan. Lowering has left only pointers of exact types, each
// used where it is made, so none of this needs type inference.
#pragma once

#include "emit/emitter.h"

// variables.c

// The pointer to a value of `type` in `space`.
Id shader_pointer_type(Emitter *e, AddressSpace space, LLVMTypeRef type);
void decorate_descriptor(Emitter *e, Id id, Descriptor descriptor);
void emit_shader_variable(Emitter *e, LLVMValueRef variable);

// instructions.c

// Emits the instructions that Vulkan has its own way with, and returns false for the others.
bool emit_shader_instruction(Emitter *e, LLVMValueRef instruction, LLVMOpcode opcode);
// The pointer through which an access reaches a value of `type`.
Id shader_pointer(Emitter *e, LLVMValueRef pointer, LLVMTypeRef type);

// images.c

Id shader_handle_type(Emitter *e, LLVMTypeRef type);
// False for a call that neither fetches a descriptor nor moves a texel.
bool emit_image_call(Emitter *e, LLVMValueRef call);

// matrices.c

Id matrix_type_id(Emitter *e, LLVMTypeRef type);
// False for a call that neither loads nor stores a cooperative matrix.
bool emit_matrix_access(Emitter *e, LLVMValueRef call, const Callee *callee);

// entry_points.c

void emit_vulkan_preamble(Emitter *e);
void emit_vulkan_entry_points(Emitter *e);

// launch_needs.c

// The local memory and the sub-groups that each function uses.
const Reach *gather_launch_needs(Emitter *e);
// Completes the kernel's `launch`, and adds the execution modes that go with it.
void add_launch_needs(Emitter *e, KernelInterface *kernel, LLVMValueRef function,
                      const Reach *needs);

// float_controls.c

void add_float_controls(Emitter *e, LLVMValueRef kernel);

// library.c

// Gives these declarations their bodies from the maths library, or refuses.
void link_library(Emitter *e, Values declarations);

// reflection.c

void emit_reflection(Emitter *e);

// json.c

// The interface, and what the finished module asks of a device. To free.
char *reflection_json(const Module *module);
