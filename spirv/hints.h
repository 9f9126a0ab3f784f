// A hint is a decoration or an execution mode without which a kernel computes the same. One that
// the target cannot have is dropped.
#pragma once

#include "spirv/grammar.h"

// `grammar` is grammar_decorations or grammar_modes.
bool is_hint(const Grammar *grammar, uint32_t value);
