// Copies of a function for what its calls are known to pass. Calls that pass the same share a
// copy, and a budget that does not depend on the callers keeps the module's growth linear however
// deep the calls go.
#pragma once

#include "utils/map.h"

#include <stdbool.h>

// Sorts one function's calls into groups, which are numbered from 0 as they first appear.
typedef struct CallGroups {
  Map keys, groups;
  uint32_t count;
} CallGroups;

// Stands for a list of facts about a call: equal lists have equal keys. The empty list is 0.
typedef uint32_t CallKey;

CallKey add_fact(Arena *arena, CallGroups *groups, CallKey key, uint32_t fact);
// Adds the group if it is new.
uint32_t group_of_call(Arena *arena, CallGroups *groups, CallKey key);

// Whether a function may gain this many copies, each of which counts as `instructions`.
bool affords_copies(uint64_t copies, uint64_t instructions);
