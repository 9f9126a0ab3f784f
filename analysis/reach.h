// What each kernel reaches. A walk of the call tree for each one would take quadratic time when
// many kernels share many functions, so the facts that matter are first gathered from the leaves
// up.
#pragma once

#include "unit/unit.h"

typedef struct Fact {
  uint64_t key; // non-zero; of facts with one key, only the first counts
  void *detail;
} Fact;
typedef Vec(Fact) Facts;

typedef struct Reach Reach;

// Calls add_reached_fact for what is true of a definition or a variable itself.
typedef void FactFinder(Reach *reach, LLVMValueRef global, void *context);
void add_reached_fact(Reach *reach, uint64_t key, void *detail);

// Asks `find` once about each global that the roots reach.
const Reach *gather_facts(Unit *unit, Arena *arena, FactFinder *find, void *context);
// The facts of `start` and of all that it reaches.
Facts facts_from(const Reach *reach, Arena *arena, LLVMValueRef start);
