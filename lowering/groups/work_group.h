// Vulkan has collectives only for sub-groups. Those of a work-group go through local memory.
#pragma once

#include "analysis/callee.h"
#include "analysis/traps.h"

typedef enum Identity {
  IDENTITY_ZERO,
  IDENTITY_ONE,
  IDENTITY_UNSIGNED_MAX,
  IDENTITY_MAX, // of a signed integer, or infinity
  IDENTITY_MIN,
} Identity;

// The operation of a reduction or a scan.
typedef struct Combiner {
  SpvOp op;              // as OpenCL has it
  const char *sub_group; // the builtin that Vulkan has for it
  LLVMOpcode opcode;
  const char *intrinsic; // where there is no opcode
  Identity identity;
} Combiner;

// NULL for an instruction that combines nothing.
const Combiner *combiner_for(uint32_t op);
const Combiner *non_uniform_combiner(uint32_t op);
bool combines_floats(const Combiner *combiner);
LLVMValueRef const_identity(Unit *unit, const Combiner *combiner, LLVMTypeRef type);

// OpenCL's own collectives and copies need every work-item, and one that has trapped never calls
// them.
static inline bool has_work_group_instructions(Unit *unit) {
  return unit->target.uniform_groups && !module_may_trap(unit);
}

// The array in local memory that has this name, which is added on first use.
LLVMValueRef local_array(Unit *unit, const char *name, LLVMTypeRef type, unsigned count);

// These build at the builder's position. Sizes and ids are i32.

LLVMValueRef build_local_index(Unit *unit);
// The number of work-items in the first `dimensions` of the group.
LLVMValueRef build_group_size(Unit *unit, unsigned dimensions);
LLVMValueRef build_enqueued_group_size(Unit *unit);
// How many runs of `length` it takes to hold `count` work-items.
LLVMValueRef count_runs(Unit *unit, LLVMValueRef count, uint32_t length);
LLVMValueRef build_combination(Unit *unit, const Combiner *combiner, LLVMValueRef earlier,
                               LLVMValueRef value);
// `storage` is SpvMemorySemantics' bits for the memory to order.
void build_group_barrier(Unit *unit, uint32_t storage);

// Each of these is a call of a function that is defined on first use.
LLVMValueRef build_work_group_scan(Unit *unit, const Combiner *combiner,
                                   SpvGroupOperation operation, LLVMValueRef value);
LLVMValueRef build_work_group_broadcast(Unit *unit, LLVMValueRef value, LLVMValueRef source_index);
