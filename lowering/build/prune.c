#include "lowering/build/prune.h"

#include "analysis/call_tree.h"
#include "utils/llvm/extras.h"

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

bool delete_unreached_globals(Unit *unit) {
  Values unreached = unreached_globals(unit);
  vec_each(global, &unreached)
    if (shader_variable_of(unit, *global)) // a later global may reuse its address
      map_put(&unit->arena, &unit->records.shader_variables, *global, NULL);
  llvm_delete_globals(unreached.items, unreached.count);
  if (unreached.count)
    analysis_invalidate(unit, NULL, ASPECT_NONE);
  return unreached.count;
}

static PassStatus prune(Unit *unit) { return changed_if(delete_unreached_globals(unit)); }

const Pass prune_pass = {.name = "prune", .on_module = prune};
