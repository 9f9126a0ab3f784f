// Gives the library's source estimates that are only as good as Vulkan promises.
#include "../../../../device/maths/format.h"

// Up to 3 ULP either way.
static float spoilt(float x) {
  return isnormal(x) ? as_float(as_int(x) + (int)(get_global_id(0) % 7) - 3) : x;
}

#define device_quotient(x, y) spoilt((float)(x) / (float)(y))
#define __spirv_glsl_InverseSqrt coarse_inverse_root
float __attribute__((overloadable)) coarse_inverse_root(float x) { return spoilt(1 / sqrt(x)); }
