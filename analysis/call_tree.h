// What the module's roots reach. The roots are its kernels and, when the output is to be linked,
// its exported functions and variables. Nothing else is lowered or emitted.
#pragma once

#include "analysis/cache.h"
#include "utils/graph.h"

typedef struct CallTree {
  Values functions; // definitions, each after those that it refers to, recursion aside
  Values variables; // each after those that its initialiser refers to, cycles aside
  Values recursive; // the functions that reach themselves
  Map reached;      // global value -> non-zero, declarations of functions aside

  // Which refers to which. The nodes are global values, and constants that contain one.
  Graph graph;
  Values nodes;
  Map numbers; // value -> index in nodes
} CallTree;

extern const Analysis call_tree_analysis;

static inline const CallTree *call_tree_of(Unit *unit) {
  return analysis_get(unit, &call_tree_analysis, NULL);
}

static inline bool call_tree_reaches(const CallTree *tree, LLVMValueRef global) {
  return map_get_number(&tree->reached, global);
}

// The definitions and variables that these reach, themselves first.
Values call_tree_from_all(const CallTree *tree, Arena *arena, Values starts);

// Maps each of `functions`, and each function that calls one at any depth, to 1.
Map with_callers(Arena *arena, Values functions);

// The same for the functions that hold a call of a declaration which passes the test.
typedef bool ValueTest(Unit *unit, LLVMValueRef value);
Map functions_reaching(Unit *unit, ValueTest *is_wanted_call);

// The kernels and the definitions that they reach, in the order of CallTree.functions.
Values functions_under_kernels(Unit *unit, Arena *arena);

// Put before a symbol's name so that neither LLVM nor Sprig gives that name a meaning. Emission
// takes it off again.
#define IMPORTED_INTRINSIC "sprig.import."

// Whether other modules see this function or variable by name, as an import or an export.
bool is_link_boundary(const Unit *unit, LLVMValueRef global);

// Whether this is a kernel that is to be an entry point.
bool is_chosen_kernel(const Unit *unit, LLVMValueRef global);
