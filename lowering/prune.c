// Deletes the functions and variables that no root reaches, so that later passes may take every
// use of a value to be a live one.
#include "analysis/call_tree.h"
#include "lowering/pass.h"
#include "utils/llvm_extras.h"

static Values unreached_globals(Unit *unit) {
  const CallTree *tree = call_tree_of(unit);
  Values unreached = {0};
  each_function(function, unit->module)
    if (!LLVMIsDeclaration(function) && !call_tree_reaches(tree, function))
      vec_push(&unit->scratch, &unreached, function);
  each_global(variable, unit->module)
    if (!call_tree_reaches(tree, variable))
      vec_push(&unit->scratch, &unreached, variable);
  for (LLVMValueRef alias = LLVMGetFirstGlobalAlias(unit->module); alias;
       alias = LLVMGetNextGlobalAlias(alias))
    if (!call_tree_reaches(tree, alias))
      vec_push(&unit->scratch, &unreached, alias);
  return unreached;
}

static PassStatus prune(Unit *unit) {
  Values unreached = unreached_globals(unit);
  llvm_delete_globals(unreached.items, unreached.count);
  return changed_if(unreached.count);
}

const Pass prune_pass = {.name = "prune", .on_module = prune};
