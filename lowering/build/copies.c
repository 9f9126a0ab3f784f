#include "lowering/build/copies.h"

enum { MOST_COPIES = 16, MOST_ADDED_INSTRUCTIONS = 2000 };

// A map has no key 0.
static MapValue *entry_for(Arena *arena, Map *map, CallKey key, uint32_t fact) {
  return map_entry(arena, map, ((uint64_t)key + 1) << 32 | fact);
}

CallKey add_fact(Arena *arena, CallGroups *groups, CallKey key, uint32_t fact) {
  MapValue *longer = entry_for(arena, &groups->keys, key, fact);
  if (!longer->number)
    longer->number = groups->keys.count;
  return (CallKey)longer->number;
}

uint32_t group_of_call(Arena *arena, CallGroups *groups, CallKey key) {
  MapValue *group = entry_for(arena, &groups->groups, key, 0);
  if (!group->number)
    group->number = ++groups->count;
  return (uint32_t)group->number - 1;
}

bool affords_copies(uint64_t copies, uint64_t instructions) {
  return copies < MOST_COPIES && copies * instructions <= MOST_ADDED_INSTRUCTIONS;
}
