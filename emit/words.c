#include "emit/words.h"

void words_grow(Words *words, size_t more) {
  words->capacity = 2 * words->capacity + more + 64;
  words->items = checked_realloc(words->items, words->capacity * sizeof *words->items);
}

void words_append(Words *words, const uint32_t *items, size_t count) {
  if (words->count + count > words->capacity)
    words_grow(words, count);
  if (count)
    memcpy(words->items + words->count, items, count * sizeof *items);
  words->count += count;
}

void words_prepend(Words *words, const uint32_t *items, size_t count) {
  size_t old_count = words->count;
  words_append(words, items, count); // makes the room
  memmove(words->items + count, words->items, old_count * sizeof *items);
  memcpy(words->items, items, count * sizeof *items);
}

void push_operands(Arena *arena, Indices *list, Operands operands) {
  vec_each(operand, &operands)
    vec_push(arena, list, *operand);
}

// Four bytes to a word, the first in the lowest bits, and at least one zero at the end.
void push_string(Arena *arena, Indices *list, const char *text) {
  size_t length = strlen(text);
  for (size_t start = 0; start <= length; start += 4) {
    uint32_t word = 0;
    for (size_t i = 0; i < 4 && start + i < length; i++)
      word |= (uint32_t)(unsigned char)text[start + i] << 8 * i;
    vec_push(arena, list, word);
  }
}

Operands with_string(Arena *arena, Operands before, const char *text, Operands after) {
  Indices list = {0};
  push_operands(arena, &list, before);
  push_string(arena, &list, text);
  push_operands(arena, &list, after);
  return operands_in(&list);
}
