// The lowest layer of emission, and the only one that counts words.
#pragma once

#include "spirv/grammar.h"
#include "utils/vec.h"

#include <stdbool.h>

typedef uint32_t Id;

// An instruction's word count has 16 bits (SPIR-V, "Physical Layout").
enum { LONGEST_INSTRUCTION = 0xFFFF };

// On the heap, where a large buffer can grow without being copied.
typedef struct Words {
  uint32_t *items;
  size_t count, capacity;
} Words;

typedef struct Operands {
  const uint32_t *items;
  size_t count;
} Operands;

#define OPERANDS(...)                                                                              \
  ((Operands){(const uint32_t[]){__VA_ARGS__},                                                     \
              sizeof((const uint32_t[]){__VA_ARGS__}) / sizeof(uint32_t)})
#define NO_OPERANDS ((Operands){0})

static inline Operands operands_in(const Indices *list) {
  return (Operands){list->items, list->count};
}

void words_grow(Words *words, size_t more);
void words_append(Words *words, const uint32_t *items, size_t count);
void words_prepend(Words *words, const uint32_t *items, size_t count);

// Leaves out `type` and `result` where they are 0. Fails when the instruction is too long.
static inline bool words_instruction(Words *words, SpvOp op, Id type, Id result,
                                     Operands operands) {
  size_t count = 1 + (type != 0) + (result != 0) + operands.count;
  if (words->count + count > words->capacity)
    words_grow(words, count);
  uint32_t *word = words->items + words->count;
  *word++ = (uint32_t)count << SpvWordCountShift | op;
  if (type)
    *word++ = type;
  if (result)
    *word++ = result;
  for (size_t i = 0; i < operands.count; i++)
    word[i] = operands.items[i];
  words->count += count;
  return count <= LONGEST_INSTRUCTION;
}

void push_operands(Arena *arena, Indices *list, Operands operands);
void push_string(Arena *arena, Indices *list, const char *text);

// `before`, then a literal string, then `after`.
Operands with_string(Arena *arena, Operands before, const char *text, Operands after);
