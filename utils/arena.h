// A bump allocator. A zeroed Arena is empty; all that it handed out is freed at once.
#pragma once

#include <stdarg.h>
#include <stddef.h>
#include <string.h>

// clang has this header only where its sanitizers' runtime is installed.
#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/asan_interface.h>
#else
#define ASAN_POISON_MEMORY_REGION(memory, size) ((void)0)
#define ASAN_UNPOISON_MEMORY_REGION(memory, size) ((void)0)
#endif

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

typedef struct Arena {
  struct ArenaChunk *chunks; // newest first
  char *next, *end;          // the free part of the newest chunk
} Arena;

void arena_add_chunk(Arena *arena, size_t needed);

// Zeroed memory, aligned for pointers and 64-bit integers. Never returns NULL: like LLVM, which
// allocates far more, Sprig hands a failed allocation to LLVM's out-of-memory handler.
static inline void *arena_alloc(Arena *arena, size_t size) {
  size_t padded = (size + 7) & ~(size_t)7;
  if (padded >= (size_t)(arena->end - arena->next))
    arena_add_chunk(arena, padded);
  char *memory = arena->next;
  arena->next += padded;
  ASAN_UNPOISON_MEMORY_REGION(memory, size);
  return memset(memory, 0, size);
}
#define arena_array(arena, Type, count) ((Type *)arena_alloc(arena, sizeof(Type) * (size_t)(count)))
#define arena_new(arena, Type) arena_array(arena, Type, 1)

void *arena_copy(Arena *arena, const void *bytes, size_t size);
char *arena_text(Arena *arena, const char *text, size_t length);
char *arena_printf(Arena *arena, const char *format, ...) __attribute__((format(printf, 2, 3)));
char *arena_vprintf(Arena *arena, const char *format, va_list arguments);

// Forgets every allocation, and keeps one chunk for the next ones.
void arena_reset(Arena *arena);
void arena_free(Arena *arena);

// For the little that outlives an arena: realloc and asprintf, with the same response to failure.
void *checked_realloc(void *memory, size_t size) __attribute__((returns_nonnull));
char *heap_printf(const char *format, ...) __attribute__((format(printf, 1, 2), returns_nonnull));
