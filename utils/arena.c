#include "utils/arena.h"

#include "utils/llvm/extras.h"

#include <stdio.h>
#include <stdlib.h>

// Chunks double between these sizes, so that the many small arenas stay small.
enum { FIRST_CHUNK = 1 << 10, LARGEST_CHUNK = 1 << 20 };

typedef struct ArenaChunk {
  struct ArenaChunk *older;
  size_t size;
  char bytes[];
} ArenaChunk;

void *checked_realloc(void *memory, size_t size) {
  void *moved = realloc(memory, size ? size : 1);
  if (!moved)
    llvm_out_of_memory();
  return moved;
}

static void start_using(Arena *arena, ArenaChunk *chunk) {
  *arena = (Arena){chunk, chunk->bytes, chunk->bytes + chunk->size};
  ASAN_POISON_MEMORY_REGION(chunk->bytes, chunk->size);
}

void arena_add_chunk(Arena *arena, size_t needed) {
  size_t size = arena->chunks ? 2 * arena->chunks->size : FIRST_CHUNK;
  if (size > LARGEST_CHUNK)
    size = LARGEST_CHUNK;
  if (size < needed)
    size = needed;
  ArenaChunk *chunk = checked_realloc(NULL, sizeof *chunk + size);
  chunk->older = arena->chunks;
  chunk->size = size;
  start_using(arena, chunk);
}

void *arena_copy(Arena *arena, const void *bytes, size_t size) {
  void *copy = arena_alloc(arena, size);
  return size ? memcpy(copy, bytes, size) : copy;
}

char *arena_text(Arena *arena, const char *text, size_t length) {
  char *copy = arena_alloc(arena, length + 1);
  return length ? memcpy(copy, text, length) : copy;
}

static char *heap_vprintf(const char *format, va_list arguments) {
  char *text;
  if (vasprintf(&text, format, arguments) < 0)
    llvm_out_of_memory();
  return text;
}

char *heap_printf(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  char *text = heap_vprintf(format, arguments);
  va_end(arguments);
  return text;
}

char *arena_vprintf(Arena *arena, const char *format, va_list arguments) {
  char *text = heap_vprintf(format, arguments);
  char *copy = arena_text(arena, text, strlen(text));
  free(text);
  return copy;
}

char *arena_printf(Arena *arena, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  char *text = arena_vprintf(arena, format, arguments);
  va_end(arguments);
  return text;
}

static void free_chunks(ArenaChunk *chunk) {
  while (chunk) {
    ArenaChunk *older = chunk->older;
    ASAN_UNPOISON_MEMORY_REGION(chunk->bytes, chunk->size);
    free(chunk);
    chunk = older;
  }
}

void arena_reset(Arena *arena) {
  ArenaChunk *newest = arena->chunks;
  if (!newest)
    return;
  free_chunks(newest->older);
  newest->older = NULL;
  start_using(arena, newest);
}

void arena_free(Arena *arena) {
  free_chunks(arena->chunks);
  *arena = (Arena){0};
}
