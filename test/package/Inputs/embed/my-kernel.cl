#include "value.h"

kernel void k(global int *out) { *out = VALUE; }
