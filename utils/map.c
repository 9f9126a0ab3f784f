#include "utils/map.h"

void map_reserve(Arena *arena, Map *map, uint32_t count) {
  uint32_t capacity = 16;
  while (capacity < 2 * count)
    capacity *= 2;
  if (capacity <= map->capacity)
    return;
  Map grown = {arena_array(arena, MapEntry, capacity), map->count, capacity};
  for (uint32_t i = 0; i < map->capacity; i++)
    if (map->entries[i].key)
      *map_probe(&grown, map->entries[i].key) = map->entries[i];
  *map = grown;
}
