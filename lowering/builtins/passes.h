// Passes that write builtins as plain IR, for either target.
#pragma once

#include "analysis/callee.h"
#include "lowering/pass.h"

extern const Pass atomic_builtins_pass, blocks_pass, builtin_variables_pass, builtins_by_value_pass,
    unknown_intrinsics_pass;

// Builds what stands for a call, with the builder placed before it. Returns the replacement (any
// value, for a call without a result), or NULL to leave the call alone.
typedef LLVMValueRef BuiltinRewrite(Unit *unit, LLVMValueRef call, const Callee *callee);

// Rewrites the calls of the builtins that `selects` accepts. Only their callers are visited.
PassStatus rewrite_builtin_calls(Unit *unit, bool (*selects)(const Unit *, const Callee *),
                                 BuiltinRewrite *rewrite);
