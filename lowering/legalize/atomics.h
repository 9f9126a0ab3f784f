#pragma once

#include "unit/unit.h"

// Builds an atomic access to a part of the integer that `word` points to, which starts `shift` bits
// up and has the type of `shift`. Returns what stands for the result of `atomic`.
LLVMValueRef build_atomic_in_word(Unit *unit, LLVMValueRef atomic, LLVMValueRef word,
                                  LLVMValueRef shift);
