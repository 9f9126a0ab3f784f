// A barrier needs every work-item of the group. Traps (legalize/traps/) and emulated sub-groups
// (groups/sizes/) leave some elsewhere, so both make the kernel a loop of rounds:
//
//   resume: switch to where this work-item paused
//   ...     the old body; a pause, or a return, stores its number in `place` and goes to meet
//   meet:   all wait at a barrier, and go to resume until all have finished
//
// Each builds its own `resume` and `meet`. This folder has the rest.
#pragma once

#include "analysis/call_tree.h"
#include "lowering/build/values.h"

#include <spirv/unified1/spirv.h>

// inline.c

// Each level of calls can double the code.
enum { MOST_INLINED = 1 << 20 };

// The calls in `function` of the keys of `callees`, in the order of the text.
Values calls_among(Unit *unit, LLVMValueRef function, const Map *callees);

// Inlines the definitions among `callees` until the kernel calls none, since only its own body can
// pause. Returns false if that comes to more than MOST_INLINED instructions.
bool inline_callees(Unit *unit, LLVMValueRef kernel, const Map *callees);

// rounds.c

typedef struct Rounds {
  Unit *unit;
  LLVMValueRef kernel;
  Place place;
  LLVMBasicBlockRef resume, meet;
  LLVMValueRef choice; // the switch in `resume`, which the caller builds
} Rounds;

// Adds `place` and the two blocks, and makes each return store `finished`. `start` is in the
// kernel's first block, after its variables, and will be the first instruction of the loop's body.
Rounds open_rounds(Unit *unit, LLVMValueRef start, int64_t finished);
LLVMBasicBlockRef add_round_block(const Rounds *rounds, const char *name);
// Makes the switch lead to the block of `rest` for this number.
void resume_at(const Rounds *rounds, int64_t number, LLVMValueRef rest);
// Makes a work-item go to `meet` before `instruction`, and resume there.
void pause_before(const Rounds *rounds, int64_t number, LLVMValueRef instruction);

// Another variable that holds such numbers.
Place add_place_variable(Unit *unit, LLVMValueRef kernel);

// What a barrier orders.
typedef struct Fence {
  SpvScope scope;
  uint32_t storage;
} Fence;

// All that any of `barriers` orders, for the one barrier that stands for them.
Fence widest_fence(Unit *unit, Values barriers);
void build_widest_barrier(Unit *unit, Values barriers);

// carry.c

// Mends the uses that rounds have cut off from their definitions.
void carry_values(Unit *unit, LLVMValueRef kernel, ValueTest *is_computed_again);
