// A getelementptr as arithmetic: base + constant + the sum of index * scale, in bytes. Its source
// type is only a hint, so inference and emission both start from this form.
#pragma once

#include "analysis/layout.h"

typedef struct Term {
  LLVMValueRef index;
  int64_t scale;
} Term;

typedef struct Offset {
  int64_t constant;
  Vec(Term) terms;

  // What the instruction says of types. Both are NULL when it counts bytes, or when its source type
  // is not storable.
  LLVMTypeRef source, element;
  Step last_step; // into the element; without a composite when there is one index
  bool may_wrap;  // a term has taken in a factor of its index, whose product may overflow
} Offset;

// Reuses the memory of `offset`. `gep` is an instruction or a constant expression.
void offset_of(Unit *unit, Arena *arena, LLVMValueRef gep, Offset *offset);

// Whether the offset from a `type` lands on a `wanted` (NULL: on any member), whatever its terms'
// values. If so, `path` leads there from element number `first` plus the terms.
bool offset_lands(Unit *unit, Arena *arena, const Offset *offset, LLVMTypeRef type,
                  LLVMTypeRef wanted, int64_t *first, Path *path);

// Looks through the first members of `type`, itself included, for one from which the offset lands.
LLVMTypeRef view_that_lands(Unit *unit, Arena *arena, const Offset *offset, LLVMTypeRef type,
                            LLVMTypeRef wanted, int64_t *first, Path *path);
