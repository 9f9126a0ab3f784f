// Which calls of LLVM's intrinsics the target has an instruction for. Legalisation rewrites or
// refuses the others, so that emission sees only these.
#pragma once

#include "analysis/intrinsic_list.h"
#include "unit/unit.h"

#define ENUMERATOR(name) INTRINSIC_##name,
typedef enum Intrinsic {
  INTRINSIC_UNKNOWN,     // generic, and with no meaning on a device
  INTRINSIC_NONE,        // an ordinary function, or an intrinsic of one of LLVM's targets
  INTRINSIC_PREDICATED,  // llvm.vp.* and llvm.experimental.vp.*
  INTRINSIC_CONSTRAINED, // llvm.experimental.constrained.*
  KNOWN_INTRINSICS(ENUMERATOR) INTRINSIC_COUNT
} Intrinsic;
#undef ENUMERATOR

// The intrinsic that a call calls.
Intrinsic intrinsic_of(LLVMValueRef call);

// Whether every maths function takes half. Those that do not are computed in float.
static inline bool has_half_functions(const Unit *unit) {
  return unit->target.maths == MATHS_OPENCL_STD &&
         !target_has_quirk(&unit->target, QUIRK_HALF_FUNCTIONS);
}

typedef enum SelectionKind {
  SELECT_NOTHING,      // legalisation must remove the call
  SELECT_DROP,         // a hint without a result, which emission skips
  SELECT_CORE,         // op is an SpvOp
  SELECT_EXTENDED,     // op is from the target's extended set: OpenCL.std or GLSL.std.450
  SELECT_MULTIPLY_ADD, // llvm.fmuladd, fused or not as the target likes
  SELECT_SHIFTS,       // llvm.fshl by a constant from 1 to its width - 1: two shifts and an or
  SELECT_COPY,         // llvm.memcpy, of a length that is not the constant 0
} SelectionKind;

typedef struct Selection {
  SelectionKind kind;
  uint32_t op;
  unsigned count;       // of the instruction's operands
  uint8_t arguments[3]; // which of the call's arguments each one is
} Selection;

// `call` is a call of an intrinsic. The answer holds provided that its types are legal.
Selection select_intrinsic(Unit *unit, LLVMValueRef call);
