// Makes LLVM IR of a SPIR-V module for OpenCL. docs/reading-spirv.md says what the IR looks like.
#pragma once

#include "utils/llvm/ir.h"

// How the IR calls builtins.
typedef enum Spelling {
  SPELL_FRIENDLY,   // __spirv_<Op>, with target types for images and the other handles
  SPELL_OPENCL_1_2, // OpenCL C's names, with pointers for handles
  SPELL_OPENCL_2_0, // the same, but every atomic is C11's, on a generic pointer
} Spelling;

typedef struct SpecConstant {
  uint32_t id, size; // in bytes
  const char *type;  // i1, i8, i16, i32, i64, f16, f32 or f64
  uint64_t bits;
} SpecConstant;

typedef Vec(SpecConstant) SpecConstants;

typedef struct SpirvRequest {
  Spelling spelling;
  bool fixes_constants; // at their defaults or at `values`; otherwise they stay open
  SpecConstants values; // only `id` and `bits` count
  bool is_for_sprig;    // to translate, not for another compiler
  bool kernels_only;    // leave out the functions that no kernel reaches
  bool lists_only;      // find the specialization constants, and read no function
} SpirvRequest;

typedef struct SpirvOutcome {
  LLVMModuleRef module; // not yet verified; NULL after an error
  const char *error;
  SpecConstants constants; // those of the module, one for each id, with their defaults
} SpirvOutcome;

// Whether the bytes start with SPIR-V's magic number, in either byte order.
bool is_spirv(const void *bytes, size_t size);

// Takes any bytes, in time and memory that are linear in their number. What the outcome points to,
// the module aside, is in the arena.
SpirvOutcome import_spirv(Arena *arena, LLVMContextRef context, const void *bytes, size_t size,
                          const SpirvRequest *request);
