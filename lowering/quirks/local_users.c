// QUIRK_LOCAL_USERS. The driver replaces a local variable only in the kernel, so the functions that
// name one must be inlined. OpenCL C cannot write such a function, but CUDA can, and emulated warps
// have one.
#include "analysis/call_tree.h"
#include "analysis/origin.h"
#include "lowering/build/calls.h"
#include "lowering/build/users.h"
#include "lowering/quirks/passes.h"

static PassStatus run(Unit *unit) {
  if (!is_foreign_module(unit) || !target_has_quirk(&unit->target, QUIRK_LOCAL_USERS))
    return PASS_UNCHANGED;
  Values variables = {0};
  each_global(variable, unit->module)
    if (space_of(variable) == SPACE_LOCAL)
      vec_push(&unit->scratch, &variables, variable);
  Map users = with_callers(&unit->scratch, functions_naming(unit, variables));
  each_function(function, unit->module) {
    if (!map_get_number(&users, function))
      continue;
    remove_attribute(function, LLVMAttributeFunctionIndex, "optnone");
    remove_attribute(function, LLVMAttributeFunctionIndex, "noinline");
    if (!is_kernel(function))
      set_attribute(function, LLVMAttributeFunctionIndex,
                    LLVMCreateEnumAttribute(unit->llvm, attribute_kind("alwaysinline"), 0));
  }
  return changed_if(users.count);
}

const Pass local_users_pass = {.name = "local-users", .keeps = ASPECT_BLOCKS, .on_module = run};
