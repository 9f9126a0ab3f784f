// Analyses are facts about IR, computed on first request and kept until a pass changes what they
// were computed from. Each one wraps analysis_get in a typed accessor, such as cfg_of.
#pragma once

#include "unit/unit.h"

// The parts of the IR that an analysis reads and that a pass may leave alone.
typedef enum Aspect {
  ASPECT_BLOCKS = 1 << 0,       // a function's blocks and the edges between them
  ASPECT_SYMBOLS = 1 << 1,      // which definitions and variables exist, and which refers to which
  ASPECT_INSTRUCTIONS = 1 << 2, // everything else; no pass that changes anything keeps this
  ASPECT_NEEDS = 1 << 3,        // what needs legalising; a pass keeps it by updating the analysis
  ASPECT_NONE = 0,
} Aspect;

typedef struct Analysis {
  const char *name;
  unsigned reads;      // Aspects
  bool whole_module;   // otherwise there is a result for each function
  bool needs_lowering; // it describes the module as emitted, so printing it lowers first
  // Allocates the result in `arena`, which lives as long as the result. `function` is NULL for
  // the whole module.
  void *(*compute)(Unit *unit, Arena *arena, LLVMValueRef function);
  // Serves print<sprig-NAME>, and the check for stale results, which compares this text.
  void (*print)(Unit *unit, const void *result, FILE *out);
} Analysis;

const void *analysis_get(Unit *unit, const Analysis *analysis, LLVMValueRef function);

// Lets `edit` bring a result up to date in place, for a pass that then declares it kept.
void analysis_update(Unit *unit, const Analysis *analysis, LLVMValueRef function,
                     void (*edit)(Arena *arena, void *result, const void *context),
                     const void *context);

// Drops the results about `function` (NULL: about every function) and about the module that read
// an aspect outside `kept`. The pass runner calls this; a pass calls it only to ask again after
// an edit of its own, and with ASPECT_NONE before it deletes a function.
void analysis_invalidate(Unit *unit, LLVMValueRef function, unsigned kept);

// Whether results are checked: in debug builds, and under verify-each.
bool analysis_checks_enabled(const Unit *unit);
// Recomputes the cached results, and names an analysis whose result has changed.
const char *analysis_find_stale(Unit *unit);
