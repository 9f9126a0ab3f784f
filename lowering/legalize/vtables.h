// Which functions a virtual call may reach. Its type alone would often say that a method may call
// itself, and a shader cannot recurse.
#pragma once

#include "unit/unit.h"

// Where a function is in the module's vtables: a set of distances in bytes from the addresses that
// objects point at. NULL if its address is also anywhere else.
const Map *vtable_slots_of(Unit *unit, LLVMValueRef function);

// Whether an indirect call may lead to a function that has these slots.
bool may_call_slot(Unit *unit, LLVMValueRef call, const Map *slots);
