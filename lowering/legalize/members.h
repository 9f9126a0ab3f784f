// What the passes that take aggregates and vectors apart agree on.
#pragma once

#include "utils/unit.h"

static inline uint64_t member_offset(const Unit *unit, LLVMTypeRef type, uint64_t index) {
  return is_struct(type) ? LLVMOffsetOfElement(unit->layout, type, (unsigned)index)
                         : index * size_of(unit, member_type(type, index));
}

// Fails if a value of `type` is too large to be handled one member at a time.
static inline bool check_unrollable(Unit *unit, LLVMValueRef where, LLVMTypeRef type) {
  enum { MOST_BYTES = 1 << 16 };
  return size_of(unit, type) <= MOST_BYTES ||
         unit_error(unit, where,
                    "a value of type %.80s is not supported: it would be taken apart, and has more "
                    "than %d bytes",
                    type_text(&unit->scratch, type), MOST_BYTES);
}

// The most lanes, up to `wanted`, that one of the target's vectors has; or 1.
static inline unsigned chunk_lanes(const Unit *unit, unsigned wanted) {
  unsigned lanes = wanted < unit->target.max_lanes ? wanted : unit->target.max_lanes;
  while (lanes > 1 && !target_has_lanes(&unit->target, lanes))
    lanes--;
  return lanes;
}

// A vector, or `element` itself for one lane.
static inline LLVMTypeRef chunk_type(LLVMTypeRef element, unsigned lanes) {
  return lanes > 1 ? LLVMVectorType(element, lanes) : element;
}
