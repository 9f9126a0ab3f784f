// What the user asked for. plugin/options.c has the table that names and describes these fields.
#pragma once

#include "utils/vec.h"

#include <stdbool.h>

typedef Vec(const char *) Texts;

typedef enum Api { API_OPENCL, API_VULKAN } Api;

typedef enum DebugFormat {
  DEBUG_AUTO,
  DEBUG_NONE,
  DEBUG_LINES,
  DEBUG_OPENCL,
  DEBUG_SHADER
} DebugFormat;
typedef enum Contraction { CONTRACT_ON, CONTRACT_OFF, CONTRACT_FAST } Contraction;

typedef struct SprigOptions {
  Arena arena; // owns the texts

  const char *out;
  unsigned target;      // an Api
  unsigned max_version; // the minor version of SPIR-V 1
  Texts extensions;     // "+SPV_NAME", "-all" and the like; the last that applies wins
  bool kernels_only;
  unsigned contraction; // a Contraction
  bool kernel_arg_strings;
  Texts unknown_intrinsics; // lists of prefixes

  unsigned debug_info; // a DebugFormat

  bool time_passes;
  bool verify_each;
  Texts print_after;
} SprigOptions;
