#include "analysis/source_names.h"

#include "utils/llvm/demangle.h"
#include "utils/llvm/ir.h"

#include <stdlib.h>

enum { LONGEST_SYMBOL = 1024 }; // the demangler recurses on a name's depth

static const char *demangled(Arena *arena, const char *symbol, bool is_full) {
  char *text = llvm_demangle(symbol, is_full);
  const char *copy = text ? arena_text(arena, text, strlen(text)) : NULL;
  free(text);
  return copy;
}

SourceNames source_names_of(Arena *arena, const char *symbol) {
  if (!starts_with(symbol, "_Z") || strlen(symbol) > LONGEST_SYMBOL)
    return (SourceNames){0};
  return (SourceNames){demangled(arena, symbol, false), demangled(arena, symbol, true)};
}

bool is_known_as(const char *symbol, const char *name) {
  Arena arena = {0};
  SourceNames names = source_names_of(&arena, symbol);
  bool matches = strcmp(symbol, name) == 0 ||
                 (names.plain && (strcmp(names.plain, name) == 0 || strcmp(names.full, name) == 0));
  arena_free(&arena);
  return matches;
}
