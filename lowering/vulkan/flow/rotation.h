// Finds the loops that test at their end, and whose test is known to hold at their start too.
#pragma once

#include "analysis/dominators.h"
#include "analysis/loops.h"

typedef struct Test {
  LLVMIntPredicate predicate;
  LLVMValueRef left, right;
} Test;

typedef struct Rotated {
  Unit *unit;
  // These may date from before earlier loops were changed, whose new headers they lack.
  const Cfg *cfg;
  const Dominators *tree;
  const Loops *loops;
  uint32_t header;

  LLVMBasicBlockRef top;   // the block that has the loop's phis
  LLVMBasicBlockRef entry; // the one way in
  LLVMBasicBlockRef latch, exit;
  Map phi_of; // a value from the latch -> the phi that takes it
  Test test;  // of a phi: whether the body runs
  // The block whose branch round the loop the test can replace, if any: `entry` or the one before.
  LLVMBasicBlockRef guard;
  LLVMValueRef also;       // the rest of the guard's condition, if it has two parts
  Vec(LLVMUseRef) escapes; // the uses of the loop's values beyond the exit's phis
} Rotated;

// Completes `loop` from the fields up to its header, or returns false.
bool find_rotated(Rotated *loop);

LLVMValueRef incoming_from(LLVMValueRef phi, LLVMBasicBlockRef from);
