// A pass rewrites LLVM IR as other LLVM IR. plugin/pipeline.c puts them in order, and
// plugin/runner.c runs them.
#pragma once

#include "analysis/cache.h"

typedef enum PassStatus { PASS_FAILED, PASS_UNCHANGED, PASS_CHANGED } PassStatus;

typedef struct Pass {
  const char *name; // opt runs it alone as sprig-NAME
  unsigned keeps;   // the Aspects that it leaves alone, whose analyses survive it

  // One of these. on_function is given each function of the call tree, callees first; it may add
  // declarations and globals, but edits no other body and deletes no definition.
  PassStatus (*on_module)(Unit *unit);
  PassStatus (*on_function)(Unit *unit, LLVMValueRef function);
} Pass;

static inline PassStatus changed_if(bool changed) {
  return changed ? PASS_CHANGED : PASS_UNCHANGED;
}
