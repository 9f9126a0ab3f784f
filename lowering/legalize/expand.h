// Drives the passes that replace one instruction at a time by others.
#pragma once

#include "analysis/needs.h"
#include "lowering/build/values.h"
#include "lowering/legalize/passes.h"

// Builds what `instruction` does; the builder stands before it. Returns the value that replaces
// it, anything if it has no result, or `instruction` itself after changing it in place. To refuse,
// it calls unit_error.
typedef LLVMValueRef Expansion(Unit *unit, LLVMValueRef instruction);

// Expands each instruction that has `need`, and then those that the expansions built with it.
PassStatus expand_each(Unit *unit, LLVMValueRef function, Need need, Expansion *expansion);

// Defines the pass `variable`, which does just that.
#define EXPANSION_PASS(variable, pass_name, need, expansion)                                       \
  static PassStatus run_##variable(Unit *unit, LLVMValueRef function) {                            \
    return expand_each(unit, function, need, expansion);                                           \
  }                                                                                                \
  const Pass variable = {.name = (pass_name), .keeps = ASPECT_NEEDS, .on_function = run_##variable}

// Records that the intrinsic which `call` calls is not supported, for `reason`. Returns NULL.
LLVMValueRef refuse_intrinsic(Unit *unit, LLVMValueRef call, const char *reason);
