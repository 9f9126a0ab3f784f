// A trap ends its work-item, and the others carry on. SPIR-V has no instruction for that, so:
//
//   1. inline.c   brings the barriers of a kernel that may trap into the kernel itself.
//   2. unwind.c   makes a trap return, through every caller.
//   3. rounds.c   keeps a work-item that has returned at the barrier until all have.
//
// This comes after legalisation, since passes up to then may add traps and barriers. So it builds
// only what the emitter takes.
#pragma once

#include "analysis/call_tree.h"
#include "lowering/build/values.h"
#include "lowering/legalize/passes.h"

// The calls in `function` of the keys of `callees`, in the order of the text.
Values calls_among(Unit *unit, LLVMValueRef function, const Map *callees);

// Each level of calls can double the code.
enum { MOST_INLINED = 1 << 20 };

// The allocas of a fixed size in a function's first block.
Values fixed_allocas(Unit *unit, LLVMValueRef function);

// Inlines the definitions among `callees` until the kernel calls none, and adds their fixed allocas
// to `variables`. Returns false if that comes to more than MOST_INLINED instructions.
bool inline_callees(Unit *unit, LLVMValueRef kernel, const Map *callees, Values *variables);

// Removes the calls of `traps`, which are declarations.
void unwind_traps(Unit *unit, Values traps);

// All the calls that a kernel reaches and that need every work-item. They are in its own body.
typedef struct Pauses {
  LLVMValueRef first; // in the text
  Values barriers;    // of the work-group
  Values sub_group_operations;
} Pauses;

void run_in_rounds(Unit *unit, LLVMValueRef kernel, const Pauses *pauses);

// Emulated sub-groups run in rounds of their own, and share what follows.

// A variable that says where a work-item is to resume.
Place add_place_variable(Unit *unit, LLVMValueRef kernel);
// Makes each return store `finished` and go to `meet`.
void leave_at_returns(Unit *unit, LLVMValueRef kernel, LLVMValueRef finished, Place place,
                      LLVMBasicBlockRef meet);
// Builds one work-group barrier that orders all that any of `barriers` does.
void build_widest_barrier(Unit *unit, Values barriers);

// Mends the uses that rounds have cut off from their definitions.
void carry_values(Unit *unit, LLVMValueRef kernel, ValueTest *is_computed_again);
