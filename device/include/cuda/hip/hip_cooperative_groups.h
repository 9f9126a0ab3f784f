// HIP's name for this header.
#include "../cooperative_groups.h"
#include "hip_runtime.h"
