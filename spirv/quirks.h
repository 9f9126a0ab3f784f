// The faults of drivers that Sprig works around. A module is right by the specification with or
// without a workaround; the code of each asks target_has_quirk.
#pragma once

// X(our name, the user's name, API, driver and version, the fault)
#define QUIRKS(X)                                                                                  \
  X(STALE_ADDRESSES, "stale-addresses", OPENCL, "PoCL 7",                                          \
    "It moves mutable variables into a buffer, and leaves their old addresses in initialisers.")   \
  X(HALF_FUNCTIONS, "half-functions", OPENCL, "PoCL 7",                                            \
    "On a CPU it computes with half, but has no maths functions for it.")                          \
  X(HALF_VECTOR_CONVERSIONS, "half-vector-conversions", OPENCL, "PoCL 7",                          \
    "It converts a vector by calling a builtin, and has none for half.")                           \
  X(LOCAL_USERS, "local-users", OPENCL, "PoCL 7",                                                  \
    "A function that it does not inline sees another copy of a local variable than the kernel.")   \
  X(SWITCH_PHIS, "switch-phis", OPENCL, "Intel's GPU compiler 22.43",                              \
    "It crashes on a phi that several cases of one switch lead to.")                               \
  X(HIGH_IDS, "high-ids", OPENCL, "Intel's GPU compiler 22.43",                                    \
    "It reads an entry point's variable as an instruction if its id is above 65,535.")             \
  X(DOUBLE_EXCHANGE, "double-exchange", OPENCL, "Intel's CPU runtime",                             \
    "It has no atomic exchange of doubles.")                                                       \
  X(CONSTANT_PHIS, "constant-phis", OPENCL, "Intel's CPU runtime and PoCL 7",                      \
    "They may take a value chosen among constants to be the same throughout a work-group.")        \
  X(SHARED_VARIABLES, "shared-variables", OPENCL, "PoCL 7",                                        \
    "In a loop that holds a barrier, its work-items may share one copy of a private variable.")    \
  X(IDLE_WORK_ITEMS, "idle-work-items", VULKAN, "lavapipe 22.3",                                   \
    "It pads a work-group with idle work-items, whose loops can cut the real ones' short.")        \
  X(IDLE_LOADS, "idle-loads", VULKAN, "lavapipe 26.2",                                             \
    "It loads from a uniform device address in a branch that no work-item takes.")                 \
  X(LOOP_RESULTS, "loop-results", VULKAN, "lavapipe 22.3",                                         \
    "It goes on computing a loop's values for the work-items that have left the loop.")            \
  X(DEEP_NESTING, "deep-nesting", VULKAN, "lavapipe 22.3 and 26.2",                                \
    "It ignores conditions that are nested more than 80 deep.")                                    \
  X(DOUBLE_TO_HALF, "double-to-half", VULKAN, "lavapipe 22.3",                                     \
    "It converts a double to half by way of float, and so rounds twice.")                          \
  X(WHOLE_DOUBLES, "whole-doubles", VULKAN, "lavapipe 22.3 and 26.2",                              \
    "Its Trunc and RoundEven are wrong on doubles.")                                               \
  X(ZERO_IN_DOT, "zero-in-dot", VULKAN, "lavapipe 22.3 and 26.2",                                  \
    "It drops a term of OpDot that has a factor of zero, even if the other is infinite.")          \
  X(ZERO_IN_QUOTIENT, "zero-in-quotient", VULKAN, "lavapipe 22.3 and 26.2",                        \
    "It folds a division to zero if either operand is the constant zero.")                         \
  X(FINE_WEIGHTS, "fine-weights", VULKAN, "lavapipe 22.3 and 26.2",                                \
    "Its linear filter keeps more bits of the weights than subTexelPrecisionBits states.")

#define QUIRK_ENUMERATOR(ours, name, api, driver, fault) QUIRK_##ours,
typedef enum Quirk { QUIRKS(QUIRK_ENUMERATOR) QUIRK_COUNT } Quirk;

// "a|b|c", in the order of Quirk.
#define QUIRK_CHOICE(ours, name, api, driver, fault) "|" name
#define QUIRK_CHOICES (&QUIRKS(QUIRK_CHOICE)[1])
