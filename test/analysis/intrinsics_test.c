// Walks LLVM's generic intrinsics. Each must be in docs/supported-ir.md, and in the column that
// says what Sprig does with it.
#include "analysis/intrinsics.h"
#include "utils/llvm/extras.h"

#include <assert.h>
#include <fnmatch.h>
#include <stdlib.h>

enum { SUPPORTED = 2, REFUSED = 3 }; // columns of the table

typedef struct Pattern {
  const char *text;
  int column;
} Pattern;
typedef Vec(Pattern) Patterns;

static void read_row(Arena *arena, char *row, Patterns *patterns) {
  for (int column = 0; row; column++) {
    char *cell = strsep(&row, "|");
    while (strsep(&cell, "`") && cell)
      vec_push(arena, patterns,
               (Pattern){arena_printf(arena, "llvm.%s", strsep(&cell, "`")), column});
  }
}

static Patterns read_table(Arena *arena, const char *root) {
  FILE *page = fopen(arena_printf(arena, "%s/docs/supported-ir.md", root), "r");
  assert(page);
  Patterns patterns = {0};
  char *line = NULL;
  size_t capacity = 0;
  while (getline(&line, &capacity, page) > 0 && !starts_with(line, "## "))
    if (line[0] == '|')
      read_row(arena, line, &patterns);
  free(line);
  fclose(page);
  return patterns;
}

// The columns that name the intrinsic, as a set of bits.
static unsigned columns_of(const Patterns *patterns, const char *name) {
  unsigned columns = 0;
  vec_each(pattern, patterns)
    if (fnmatch(pattern->text, name, 0) == 0)
      columns |= 1U << pattern->column;
  return columns;
}

int main(int argc, char **argv) {
  assert(argc == 2);
  Arena arena = {0};
  Patterns patterns = read_table(&arena, argv[1]);
  LLVMContextRef llvm = LLVMContextCreate();
  LLVMModuleRef module = LLVMModuleCreateWithNameInContext("", llvm);
  LLVMBuilderRef builder = LLVMCreateBuilderInContext(llvm);
  LLVMTypeRef type = LLVMFunctionType(LLVMVoidTypeInContext(llvm), NULL, 0, false);
  LLVMPositionBuilderAtEnd(
      builder, LLVMAppendBasicBlockInContext(llvm, LLVMAddFunction(module, "caller", type), ""));

  // The generic intrinsics come first. A name is enough to make a function one of them.
  unsigned wrong = 0, id = 1;
  for (;; id++) {
    const char *name = llvm_intrinsic_base_name(id);
    Intrinsic intrinsic = intrinsic_of(
        LLVMBuildCall2(builder, type, LLVMAddFunction(module, name, type), NULL, 0, ""));
    if (intrinsic == INTRINSIC_NONE)
      break;
    bool is_refused = intrinsic == INTRINSIC_UNKNOWN;
    if (columns_of(&patterns, name) != 1U << (is_refused ? REFUSED : SUPPORTED)) {
      printf("%s is %s, but the table does not say so\n", name,
             is_refused ? "refused" : "supported");
      wrong++;
    }
  }
  assert(starts_with(llvm_intrinsic_base_name(id), "llvm.aarch64."));

  LLVMDisposeBuilder(builder);
  LLVMDisposeModule(module);
  LLVMContextDispose(llvm);
  arena_free(&arena);
  return wrong != 0;
}
