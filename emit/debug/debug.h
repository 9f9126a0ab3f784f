// Debug info: source lines alone, OpenCL.DebugInfo.100, or NonSemantic.Shader.DebugInfo.100. It
// only describes what has been emitted, so it adds no capability and refuses no module: what the
// format cannot say is left out.
#pragma once

#include "emit/emitter.h"

// Sets e->debug if the module has debug info and the options keep it. Call the others only then.
void debug_start(Emitter *e);
// Before each instruction other than a phi, once the function's variables have been declared.
void debug_instruction(Emitter *e, LLVMValueRef instruction);
// After the last function.
void debug_finish(Emitter *e);
