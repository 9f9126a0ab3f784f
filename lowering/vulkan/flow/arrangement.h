// A function whose blocks follow a Layout, before the constructs are recorded for emission.
#pragma once

#include "lowering/vulkan/flow/layout.h"

typedef struct Arrangement {
  const Routing *routing; // applied
  Layout layout;
  uint32_t *places;        // by node: its index in the layout
  LLVMBasicBlockRef *tops; // by node: its block or, once that is split, the half with the phis
} Arrangement;

// Moves the blocks into the order of the layout.
Arrangement arrange(const Routing *routing, Layout layout);

// Splits a loop's header after its phis, unless that is done. The top half heads the loop.
void split_header(const Arrangement *arrangement, uint32_t header);

// In the unit's arena.
Regions *list_regions(const Arrangement *arrangement);
