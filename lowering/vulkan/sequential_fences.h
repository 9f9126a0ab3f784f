#pragma once

#include "lowering/pass.h"

extern const Pass sequential_fences_pass;
