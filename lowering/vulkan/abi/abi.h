// The parts of the kernel-abi pass, which gives kernels the interface that clspv's hosts expect.
#pragma once

#include "unit/unit.h"

// What the host tells a kernel about its range. The first six are clspv's push constants, in order.
typedef enum LaunchValue {
  LAUNCH_GLOBAL_OFFSET,
  LAUNCH_ENQUEUED_LOCAL_SIZE,
  LAUNCH_GLOBAL_SIZE,
  LAUNCH_REGION_OFFSET,
  LAUNCH_NUM_GROUPS,
  LAUNCH_REGION_GROUP_OFFSET,
  LAUNCH_PUSHED_COUNT,
  LAUNCH_REQUIRED_SIZE = LAUNCH_PUSHED_COUNT,
  LAUNCH_COUNT,
} LaunchValue;

typedef struct Abi {
  Unit *unit;
  // Each kernel has its own block of push constants and its own required size, so it copies these
  // values to Private variables for the functions that kernels share. NULL where unused.
  LLVMValueRef launch_values[LAUNCH_COUNT];
  uint32_t launch_offsets[LAUNCH_PUSHED_COUNT];
  uint32_t work_dim_id, global_offset_id; // specialization ids, or 0 while unused
  uint32_t facts_per_image;               // that some kernel asks the host for
  LLVMValueRef sub_group_size;            // a Private variable, or NULL while unused
} Abi;

// work_items.c

// Replaces the calls of get_global_id and its kin, and lays out the push constants that they need.
void lower_work_item_functions(Abi *abi);
// Builds the start of a kernel.
void copy_launch_values(Abi *abi, const KernelInterface *kernel, LLVMValueRef push_constants);

// handles.c

void survey_image_builtins(Abi *abi);
ResourceKind kind_of_handle(Unit *unit, LLVMValueRef kernel, LLVMTypeRef type);
// Sets aside push constants for KernelInterface.facts, and returns their end.
uint32_t reserve_handle_facts(const Abi *abi, KernelInterface *kernel, LLVMValueRef function);
LLVMValueRef build_handle(Unit *unit, const Resource *argument, LLVMTypeRef type,
                          LLVMValueRef push_constants);

// arguments.c

// Decides where each parameter of `function` comes from, and builds the values at the builder's
// position, after the launch values.
Values build_arguments(Abi *abi, KernelInterface *kernel, LLVMValueRef function);
