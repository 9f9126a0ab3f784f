// Lets the host turn a workaround off.
#pragma once

#include "lowering/build/values.h"
#include "lowering/build/variables.h"

// True unless the host takes the shortcut. NULL if it is not offered.
static inline LLVMValueRef build_needs_workaround(Unit *unit, Shortcut shortcut) {
  uint32_t id;
  if (!offer_shortcut(unit, shortcut, &id))
    return NULL;
  return build_icmp(unit, LLVMIntEQ, build_spec_constant(unit, id, 0), LLVMConstNull(unit->i32));
}
