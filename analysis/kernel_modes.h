// A kernel's sizes and hints. They are kept as its metadata, which follows it when a pass replaces
// the function. Import states there what a front end wrote elsewhere, and so does
// --work-group-size.
#pragma once

#include "spirv/grammar.h"
#include "unit/unit.h"

typedef enum SizeKind { GROUP_SIZE, GROUP_SIZE_HINT, SUB_GROUP_SIZE, SIZE_KIND_COUNT } SizeKind;

typedef struct KernelSize {
  const char *attribute; // its name in OpenCL C
  SpvExecutionMode mode;
  unsigned count;              // 0 unless the kernel states it
  uint32_t values[DIMENSIONS]; // 1 for one that is left out, and 0 for what is no integer
} KernelSize;

typedef struct KernelModes {
  KernelSize sizes[SIZE_KIND_COUNT];
  LLVMTypeRef vector_hint; // may be NULL
} KernelModes;

KernelModes kernel_modes_of(Unit *unit, LLVMValueRef kernel);

// Refuses a required size that has a 0, which no launch can have.
void check_required_size(Unit *unit, LLVMValueRef kernel, const KernelSize *size);

// Records a size: three values, or one for a sub-group. False if the kernel states another.
bool state_size(Unit *unit, LLVMValueRef kernel, SizeKind kind, const uint32_t *values);
