// Tells a launcher the C++ names of kernels and of the host's variables, so that it needs no
// demangler. docs/other-gpus.md has the form.
#pragma once

#include "emit/emitter.h"

void emit_source_names(Emitter *e);
