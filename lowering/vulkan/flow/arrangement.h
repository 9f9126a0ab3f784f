// A function whose blocks follow a Layout, before the constructs are recorded for emission.
#pragma once

#include "lowering/vulkan/flow/layout.h"

typedef struct Arrangement {
  const Routing *routing; // applied
  Layout layout;
  uint32_t *places;        // by node: its index in the layout
  LLVMBasicBlockRef *tops; // by node: its block or, once that is split, the half with the phis
} Arrangement;

// Splits a loop's header after its phis, unless that is done. The top half heads the loop.
void split_header(const Arrangement *arrangement, uint32_t header);

// Keeps the values that leave a divergent loop from changing once a work-item has left.
void latch_loop_results(const Arrangement *arrangement);
