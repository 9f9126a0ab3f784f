// Limits and chunk sizes that the passes which split aggregates and vectors share.
#pragma once

#include "analysis/needs.h"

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

// A vector, or `element` itself for one lane.
static inline LLVMTypeRef chunk_type(LLVMTypeRef element, unsigned lanes) {
  return lanes > 1 ? LLVMVectorType(element, lanes) : element;
}

// Whether a vector is split into single lanes, however many it has.
static inline bool is_scalarised(Unit *unit, LLVMTypeRef type) {
  return is_vector(type) &&
         (is_pointer(scalar_of(type)) || type_needs(unit, type) & NEED_WIDE_INTEGERS);
}

// The lanes of the chunk of a vector that starts at lane `first`: the most that the target allows.
static inline unsigned lanes_from(Unit *unit, LLVMTypeRef type, unsigned first) {
  unsigned lanes = is_scalarised(unit, type) ? 1 : unit->target.max_lanes;
  while (lanes > 1 && (first + lanes > lanes_of(type) || !target_has_lanes(&unit->target, lanes)))
    lanes--;
  return lanes;
}
