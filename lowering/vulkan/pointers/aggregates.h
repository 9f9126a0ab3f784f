// Structs and arrays as values: they cross memory a member at a time, and hold their pointers as
// integers.
#pragma once

#include "lowering/vulkan/pointers/pointers.h"

// `type` with an integer in place of each pointer.
LLVMTypeRef lowered_type(Pointers *pointers, LLVMTypeRef type);

static inline bool holds_pointers(Pointers *pointers, LLVMTypeRef type) {
  return lowered_type(pointers, type) != type;
}

// A scalar or vector inside an aggregate.
typedef struct Leaf {
  LLVMTypeRef type; // before lowering
  uint64_t offset;
  LLVMValueRef value; // NULL if the walk has none
} Leaf;
typedef LLVMValueRef VisitLeaf(void *context, Leaf leaf);

// Visits the leaves of `whole` in order, at the builder's position. If the visits return values,
// this returns the lowered aggregate of them.
LLVMValueRef visit_leaves(Pointers *pointers, Leaf whole, VisitLeaf *visit, void *context);

// An operand of aggregate type, as the lowered type. Instructions change type where they stand.
LLVMValueRef lowered_aggregate(Pointers *pointers, LLVMValueRef value);
