// Where each block of a reducible function belongs among structured constructs. That is under its
// immediate dominator, as in Ramsey's "Beyond Relooper", except that what a loop exits to comes
// after the loop.
#pragma once

#include "analysis/loops.h"
#include "lowering/vulkan/flow/routing.h"

typedef struct Seat {
  uint32_t loop;     // the innermost loop construct around the block, or around the loop it heads
  uint32_t arrivals; // how many links lead to it, back edges aside
  uint32_t latches;  // how many back edges do
  bool is_arm;       // it belongs inside the one branch that leads to it
} Seat;

typedef struct Nesting {
  Seat *seats;      // by block
  Graph under;      // block -> its arms and the blocks that follow its branch, ascending
  Graph after_loop; // header -> the blocks that follow its loop, ascending
} Nesting;

Nesting plan_nesting(const Routing *routing);
