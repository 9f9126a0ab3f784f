// What a module's arithmetic takes for granted, because Vulkan gives it no way to ask. The JSON
// lists them by these names, and docs/precision.md explains each.
#pragma once

#define ASSUMPTIONS(X)                                                                             \
  X(NEAREST, rounds_to_nearest)                                                                    \
  X(SPECIAL_VALUES, keeps_special_values)                                                          \
  X(SPECIAL_VALUES_IN_FUNCTIONS, functions_keep_special_values)                                    \
  X(SQRT, sqrt_within_3_ulp)                                                                       \
  X(IEEE_DOUBLES, ieee_doubles)                                                                    \
  X(SUBNORMAL_DOUBLES, keeps_subnormal_doubles)                                                    \
  X(HARMLESS_CONVERSIONS, harmless_conversion_overflow)

#define ASSUMPTION_ENUMERATOR(ours, name) ASSUMES_##ours,
typedef enum Assumption { ASSUMPTIONS(ASSUMPTION_ENUMERATOR) ASSUMPTION_COUNT } Assumption;

static inline const char *assumption_name(Assumption assumption) {
#define ASSUMPTION_NAME(ours, name) #name,
  static const char *const names[] = {ASSUMPTIONS(ASSUMPTION_NAME)};
  return names[assumption];
}
