// What routing_apply does to keep a function in SSA form, once its branches follow the plan.
//
// Carrying many values past many junctions would take a quadratic number of phi entries. So each
// value has an allowance, and one that would overspend it travels in a stack slot instead.
#pragma once

#include "analysis/liveness.h"
#include "lowering/vulkan/flow/routing.h"

typedef struct Repair {
  Routing *routing;
  LLVMValueRef *first_original; // by block: its first instruction before any repair
  Map junctions;                // a junction's block -> its node

  // These are set only if a junction branches. Otherwise every block dominates what it did.
  const Liveness *before;
  const Dominators *after; // over the nodes
  Graph successors;        // likewise
} Repair;

static inline uint32_t node_of(const Repair *repair, LLVMBasicBlockRef block) {
  uint32_t node = cfg_number(repair->routing->cfg, block);
  return node == NO_BLOCK ? (uint32_t)map_get_number(&repair->junctions, block) : node;
}

static inline uint64_t phi_entry_allowance(uint32_t uses) { return 64 + 8 * (uint64_t)uses; }

// Gives each use that its definition no longer dominates a value that does. Phis must still name
// their former predecessors.
void repair_values(const Repair *repair);

// Carries the operands of the function's own phis through the junctions.
void repair_phis(const Repair *repair);

// An empty phi at the top of `node`.
LLVMValueRef add_phi(const Routing *routing, uint32_t node, LLVMTypeRef type);

// Adds the entry for `link`. NULL stands for any value.
void add_phi_entry(const Routing *routing, LLVMValueRef phi, uint32_t link, LLVMValueRef value);

// A value at the top of `node` that equals values[i] when control came by its ith incoming edge.
// NULL stands for any value. This makes a phi only if it has to.
LLVMValueRef merge_values(const Repair *repair, uint32_t node, LLVMTypeRef type,
                          const LLVMValueRef *values);
