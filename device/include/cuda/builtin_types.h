// Programs include this by name. What Sprig has of it is in cuda_runtime.h.
#include "cuda_runtime.h"
