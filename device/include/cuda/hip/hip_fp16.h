// HIP's name for this header.
#include "../cuda_fp16.h"
#include "hip_runtime.h"
