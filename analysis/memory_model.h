// Scopes and orders, as OpenCL C, LLVM and SPIR-V each spell them. An argument that is known only
// at run time reads as the strongest choice, which is right for every value that it may take.
#pragma once

#include "spirv/grammar.h"
#include "unit/unit.h"

// A call's memory_order argument; sequential consistency when it has too few.
LLVMAtomicOrdering order_argument(LLVMValueRef call, unsigned index);
// A call's memory_scope argument; `absent` when it has too few.
SpvScope scope_argument(LLVMValueRef call, unsigned index, SpvScope absent);
// A call's cl_mem_fence_flags argument, as OpenCL's storage bits of SpvMemorySemantics.
uint32_t fence_argument(LLVMValueRef call, unsigned index);

// The order bits of SpvMemorySemantics.
uint32_t semantics_of_order(LLVMAtomicOrdering order);

// The instruction for an atomicrmw, or SpvOpNop when the target has none.
SpvOp atomic_update_op(const Unit *unit, LLVMValueRef update);

// Whether an atomic or a fence is seq_cst, also when it fails, on a target that has no such order.
bool lacks_sequential_order(const Unit *unit, LLVMValueRef instruction);

// The order of an exchange that stands for a cmpxchg whether that succeeds or fails.
LLVMAtomicOrdering strongest_order_of_compare(LLVMValueRef compare);

// To and from LLVM's syncscope("..."). With none, the scope is the device: OpenCL
// promises nothing wider (OpenCL SPIR-V Environment, "Validation Rules"). A scope of another name
// reads as the widest.
unsigned sync_scope_id(const Unit *unit, SpvScope scope);
SpvScope scope_of_atomic(const Unit *unit, LLVMValueRef instruction);
