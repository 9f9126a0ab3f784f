// The passes that give a module what it expects of the C and C++ libraries.
#pragma once

#include "lowering/pass.h"

extern const Pass formats_pass, libc_pass;
