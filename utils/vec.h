// Growable arrays in an arena. A zeroed Vec is empty.
//
//   Vec(uint32_t) stack = {0};
//   vec_push(arena, &stack, 7);
//   vec_each(item, &stack)
//     sum += *item;
#pragma once

#include "utils/arena.h"

#include <stdint.h>
#include <string.h>

#define Vec(Type)                                                                                  \
  struct {                                                                                         \
    Type *items;                                                                                   \
    uint32_t count, capacity;                                                                      \
  }

static inline void *vec_grown(Arena *arena, const void *items, uint32_t *capacity, size_t size) {
  size_t used = *capacity * size;
  *capacity = *capacity ? 2 * *capacity : 8;
  void *grown = arena_alloc(arena, *capacity * size);
  return items ? memcpy(grown, items, used) : grown;
}

// The value is evaluated first, so it may itself push to the vector.
#define vec_push(arena, vec, ...)                                                                  \
  do {                                                                                             \
    __typeof__(*(vec)->items) pushed_ = (__VA_ARGS__);                                             \
    __typeof__(vec) vec_ = (vec);                                                                  \
    if (vec_->count == vec_->capacity)                                                             \
      vec_->items = (__typeof__(vec_->items))vec_grown(                                            \
          arena, (const void *)vec_->items, &vec_->capacity, sizeof(__typeof__(pushed_)));         \
    vec_->items[vec_->count++] = pushed_;                                                          \
  } while (0)

#define vec_pop(vec) ((vec)->items[--(vec)->count])
#define vec_last(vec) ((vec)->items[(vec)->count - 1])

// Points `item` at each element. The loop must not push to the vector.
#define vec_each(item, vec)                                                                        \
  for (__auto_type item = (vec)->items; item && item != (vec)->items + (vec)->count; item++)

typedef Vec(uint32_t) Indices;
typedef Vec(const char *) Texts;
