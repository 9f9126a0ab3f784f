// The passes that give a module OpenCL's form.
#pragma once

#include "lowering/pass.h"

extern const Pass flat_pointers_pass, late_addresses_pass, long_arrays_pass,
    unaligned_accesses_pass;
