// What holds after each phase of plugin/pipeline.c. --verify-each checks it.
#pragma once

#include "unit/unit.h"

typedef struct Promise {
  const char *text;
  uint64_t met; // the Needs that no instruction has any longer
  // Each of these may be NULL.
  bool (*holds_for_global)(Unit *unit, LLVMValueRef function_or_variable);
  bool (*holds_for_instruction)(Unit *unit, LLVMValueRef instruction);
} Promise;

extern const Promise import_promise, specialize_promise, kernels_promise, builtins_promise,
    calls_promise, operations_promise, types_promise, memory_promise, widths_promise, flow_promise;

// Looks at all that the roots reach. A broken promise is the unit's error.
bool check_promise(Unit *unit, const char *phase, const Promise *promise);
