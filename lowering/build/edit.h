// The IR edits that passes share. Everything is built with unit->builder. Those that
// are one call into LLVM, such as splitting a block, are in utils/llvm/extras.h.
#pragma once

#include "unit/unit.h"

// Positions the builder before `instruction`, and gives what it builds that source location.
void build_before(Unit *unit, LLVMValueRef instruction);

// Replaces every use of `instruction`, hands its name on, and erases it.
void replace_instruction(LLVMValueRef instruction, LLVMValueRef replacement);

// Replaces every use of `old` by a value of another type, which `old` takes too. The caller mends
// the users.
void replace_with_new_type(LLVMValueRef old, LLVMValueRef replacement);

// A constant of an integer type, or of a vector of one with `value` in every lane.
LLVMValueRef const_integer(LLVMTypeRef type, int64_t value);

// A slot of `type` at the top of `function`. Leaves the builder where it was.
LLVMValueRef add_alloca(Unit *unit, LLVMValueRef function, LLVMTypeRef type);

// Calls the function `name`, declaring it to fit these arguments. Overloads get a numbered suffix
// (name.1), which is ignored when builtins are decoded.
LLVMValueRef build_named_call(Unit *unit, const char *name, LLVMTypeRef result,
                              LLVMValueRef *arguments, unsigned count);

// The declaration that such a call takes.
LLVMValueRef declare_overload(Unit *unit, const char *name, LLVMTypeRef type);

// Calls the intrinsic `name` (such as "llvm.ctpop"), at the overload that fits these arguments.
LLVMValueRef build_intrinsic(Unit *unit, const char *name, LLVMTypeRef result,
                             LLVMValueRef *arguments, unsigned count);

// Expands to the last two arguments of the functions above.
#define ARGUMENTS(...) (LLVMValueRef[]){__VA_ARGS__}, COUNT_OF(((LLVMValueRef[]){__VA_ARGS__}))

// Adds a function of `type` after `old`, and moves old's name, body, linkage, calling convention,
// function attributes and metadata to it. The caller replaces old's parameters and calls, copies
// any parameter attributes that still apply, and deletes `old`.
LLVMValueRef move_to_new_signature(Unit *unit, LLVMValueRef old, LLVMTypeRef type);

// Deletes the blocks that never run. An instruction there may use its own result, which no
// rewrite expects. If there were any, it drops the function's analyses and returns true.
bool delete_unreachable_blocks(Unit *unit, LLVMValueRef function);
