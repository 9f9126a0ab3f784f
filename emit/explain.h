// What emission tells --report. Call these only when that was asked for.
#pragma once

#include "emit/emitter.h"

// Types are declared once, so only the first function to use one has required its capability.
void note_type_capabilities(Emitter *e, LLVMValueRef function);

// The instruction being emitted needs the pointer with another pointee.
void note_pointer_cast(Emitter *e, const Pointee *from, const Pointee *to);
