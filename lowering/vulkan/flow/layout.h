#pragma once

#include "lowering/vulkan/flow/routing.h"

// A node in its place. The targets are nodes, or NO_BLOCK.
typedef struct Placed {
  uint32_t node;
  uint32_t selection_merge;
  uint32_t loop_merge, continue_target;
} Placed;

typedef Vec(Placed) Layout;

// Adds to `routing` the junctions that make a function structured, once its cycles are loops, and
// lists the nodes in the order to emit them in.
Layout lay_out(Routing *routing);
