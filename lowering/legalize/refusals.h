#pragma once

#include "unit/unit.h"

// Fails with a message that names the part of `type` which cannot be legalised, if there is one.
bool check_type(Unit *unit, LLVMValueRef where, LLVMTypeRef type);
