// Liveness for every value at once, by lane, over the real uses that analysis/lanes.h finds: what
// is live into each block, where each lane is last used, and how much is live at the most.
#pragma once

#include "analysis/lanes.h"

typedef Vec(UsedValue) LiveSet;

// A place in a function, and how many 32-bit values are live there. A narrower lane counts as one.
typedef struct Pressure {
  LLVMValueRef instruction;
  uint64_t words;
} Pressure;

typedef struct LiveLanes {
  const Cfg *cfg;
  const UsedLanes *used;
  LiveSet *live_in; // by block, without its own phis
  Pressure peak;
  Vec(Pressure) calls; // what is live across each call of a definition
} LiveLanes;

extern const Analysis live_lanes_analysis;

static inline const LiveLanes *live_lanes_of(Unit *unit, LLVMValueRef function) {
  return analysis_get(unit, &live_lanes_analysis, function);
}
