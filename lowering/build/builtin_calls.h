// Rewrites the calls of chosen builtins.
#pragma once

#include "analysis/callee.h"
#include "lowering/pass.h"

// Builds what stands for a call, with the builder placed before it. Returns the replacement (any
// value, for a call without a result), or NULL to leave the call alone.
typedef LLVMValueRef BuiltinRewrite(Unit *unit, LLVMValueRef call, const Callee *callee);

// Rewrites the calls of the builtins that `selects` accepts. Only their callers are visited.
// A pass that uses this cannot keep ASPECT_SYMBOLS: a replacement may leave out an argument that
// refers to a global, or fold it into a new constant expression.
PassStatus rewrite_builtin_calls(Unit *unit, bool (*selects)(const Unit *, const Callee *),
                                 BuiltinRewrite *rewrite);
