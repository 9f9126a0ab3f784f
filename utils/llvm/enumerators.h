// Questions about LLVM's predicates and orderings, answered by name and not by numeric value.
#pragma once

#include <llvm-c/Core.h>
#include <stdbool.h>

static inline bool is_equality(LLVMIntPredicate predicate) {
  return predicate == LLVMIntEQ || predicate == LLVMIntNE;
}

static inline LLVMIntPredicate unsigned_predicate(LLVMIntPredicate predicate) {
  switch (predicate) {
  case LLVMIntSGT:
    return LLVMIntUGT;
  case LLVMIntSGE:
    return LLVMIntUGE;
  case LLVMIntSLT:
    return LLVMIntULT;
  case LLVMIntSLE:
    return LLVMIntULE;
  default:
    return predicate;
  }
}

static inline bool is_signed_predicate(LLVMIntPredicate predicate) {
  return unsigned_predicate(predicate) != predicate;
}

// The same comparison, with its operands the other way round.
static inline LLVMIntPredicate swapped_predicate(LLVMIntPredicate predicate) {
  static const LLVMIntPredicate swapped[] = {[LLVMIntEQ] = LLVMIntEQ,   [LLVMIntNE] = LLVMIntNE,
                                             [LLVMIntUGT] = LLVMIntULT, [LLVMIntUGE] = LLVMIntULE,
                                             [LLVMIntULT] = LLVMIntUGT, [LLVMIntULE] = LLVMIntUGE,
                                             [LLVMIntSGT] = LLVMIntSLT, [LLVMIntSGE] = LLVMIntSLE,
                                             [LLVMIntSLT] = LLVMIntSGT, [LLVMIntSLE] = LLVMIntSGE};
  return swapped[predicate];
}

static inline LLVMIntPredicate inverse_predicate(LLVMIntPredicate predicate) {
  static const LLVMIntPredicate inverse[] = {[LLVMIntEQ] = LLVMIntNE,   [LLVMIntNE] = LLVMIntEQ,
                                             [LLVMIntUGT] = LLVMIntULE, [LLVMIntUGE] = LLVMIntULT,
                                             [LLVMIntULT] = LLVMIntUGE, [LLVMIntULE] = LLVMIntUGT,
                                             [LLVMIntSGT] = LLVMIntSLE, [LLVMIntSGE] = LLVMIntSLT,
                                             [LLVMIntSLT] = LLVMIntSGE, [LLVMIntSLE] = LLVMIntSGT};
  return inverse[predicate];
}

// The same comparison of numbers, but false for a NaN.
static inline LLVMRealPredicate ordered_predicate(LLVMRealPredicate predicate) {
  switch (predicate) {
  case LLVMRealUEQ:
    return LLVMRealOEQ;
  case LLVMRealUNE:
    return LLVMRealONE;
  case LLVMRealUGT:
    return LLVMRealOGT;
  case LLVMRealUGE:
    return LLVMRealOGE;
  case LLVMRealULT:
    return LLVMRealOLT;
  case LLVMRealULE:
    return LLVMRealOLE;
  case LLVMRealUNO:
    return LLVMRealPredicateFalse;
  case LLVMRealPredicateTrue:
    return LLVMRealORD;
  default:
    return predicate;
  }
}

static inline bool is_monotonic_or_stronger(LLVMAtomicOrdering order) {
  return order != LLVMAtomicOrderingNotAtomic && order != LLVMAtomicOrderingUnordered;
}

// Whether it acquires, releases or both.
static inline bool orders_other_accesses(LLVMAtomicOrdering order) {
  return is_monotonic_or_stronger(order) && order != LLVMAtomicOrderingMonotonic;
}
