// What the user asked for. plugin/options.c has the table that names and describes these fields.
// Passes read those that describe the device from the Target.
#pragma once

#include "spirv/target.h"

typedef enum DebugFormat {
  DEBUG_AUTO,
  DEBUG_NONE,
  DEBUG_LINES,
  DEBUG_OPENCL,
  DEBUG_SHADER
} DebugFormat;
typedef enum ReportForm { REPORT_NONE, REPORT_TEXT, REPORT_JSON } ReportForm;
typedef enum Contraction { CONTRACT_ON, CONTRACT_OFF, CONTRACT_FAST } Contraction;
typedef enum Scalars { SCALARS_PUSH, SCALARS_UNIFORM, SCALARS_STORAGE } Scalars;

typedef struct SprigOptions {
  Arena arena; // owns the texts

  const char *out, *c_array;
  bool assembly, validate;
  unsigned target;      // an Api
  unsigned max_version; // the minor version of SPIR-V 1
  Texts extensions;     // "+SPV_NAME", "-all" and the like; the last that applies wins
  // The profile's sets of bits, which those here override. Its other values are merged into these.
  const struct SprigOptions *device;
  unsigned quirks, no_quirks; // a bit for each Quirk
  bool kernels_only;
  unsigned contraction; // a Contraction
  bool kernel_arg_strings, variable_kernels;
  Texts unknown_intrinsics; // lists of prefixes
  unsigned max_parameters;
  bool no_libc, report_traps;
  unsigned heap_size;

  unsigned debug_info; // a DebugFormat

  unsigned report; // a ReportForm
  bool warn_barriers;
  Texts exact;      // KERNEL:ARGUMENT
  Texts specialize; // ID=VALUE
  const char *work_group_size;

  // For Vulkan.
  unsigned vulkan_version; // the minor version, less one
  FeatureSet lacks, has;
  bool physical_storage_buffers;
  bool global_offset, push_global_offset, non_uniform;
  unsigned scalars; // a Scalars
  unsigned max_push_constants;
  unsigned sub_group_sizes[2]; // the least and the most
  bool constants_in_buffer;
  bool distinct_buffers;
  bool kernel_info, bgra_buffers_as_rgba;
  unsigned printf_buffer_size;
  unsigned checks; // a bit for each; the only one is of bounds
  // A bit each for half, float and double.
  unsigned fused_fma, no_fused_fma, ieee_divide_sqrt, no_ieee_divide_sqrt;
  unsigned denorm_preserve, denorm_flush;
  const char *kernel, *entry_name;
  unsigned first_spec_id;
  bool no_reflection, no_storage_capabilities;
  const char *reflect;

  bool time_passes;
  bool verify_each;
  Texts print_after;
} SprigOptions;

// The device that the options describe. It borrows their texts.
Target target_for(const SprigOptions *options);
