// Each family of builtins has a file, which maps a callee to the function that builds its IR.
#pragma once

#include "analysis/builtin_operands.h"
#include "lowering/build/values.h"
#include "lowering/vulkan/library.h"

typedef struct Call {
  Unit *unit;
  LLVMValueRef instruction;
  const Callee *callee;
  LLVMTypeRef type; // of the result
  // The first arguments. A scalar that stands for a vector is already in every lane.
  LLVMValueRef a, b, c;
} Call;

// Returns the replacement (anything, if there is no result), or NULL to leave the call.
typedef LLVMValueRef Expander(const Call *call);

// NULL when the callee is of another family.
Expander *integer_expander(const Callee *callee);
Expander *dot_expander(const Callee *callee);
Expander *maths_expander(const Callee *callee);
Expander *power_expander(const Callee *callee);
Expander *geometric_expander(const Callee *callee);
Expander *relational_expander(const Callee *callee);
Expander *conversion_expander(const Callee *callee);
Expander *vector_expander(const Callee *callee);
Expander *synchronisation_expander(const Callee *callee);

// Tables by OpenCL.std instruction have this many rows.
enum { EXTENDED_COUNT = OpenCLstd_UMad_hi + 1 };

// The callee's OpenCL.std instruction or, for another form, one that has no expander in a table.
static inline uint32_t extended_op(const Callee *callee) {
  return callee->form == FORM_EXTENDED ? callee->extended : OpenCLstd_Printf;
}

// Whether the callee is one of the instructions from `first` to `last`, and its `count` arguments
// are the operands.
static inline bool is_instruction(const Callee *callee, SpvOp first, SpvOp last, unsigned count) {
  return !callee->recipe && callee->op >= first && callee->op <= last &&
         callee->parameter_count == count;
}

// A floating-point operation that keeps the call's fast-math flags.
static inline LLVMValueRef build_real(const Call *x, LLVMOpcode opcode, LLVMValueRef a,
                                      LLVMValueRef b) {
  return with_flags_of(x->instruction, LLVMBuildBinOp(x->unit->builder, opcode, a, b, ""));
}

static inline LLVMValueRef build_fcmp_to(Unit *unit, LLVMRealPredicate predicate, LLVMValueRef a,
                                         double b) {
  return build_fcmp(unit, predicate, a, const_real(LLVMTypeOf(a), b));
}

static inline bool allows(const Call *x, LLVMFastMathFlags flags) {
  return LLVMCanValueUseFastMathFlags(x->instruction) &&
         (LLVMGetFastMathFlags(x->instruction) & flags) == flags;
}

// The classes of llvm.is.fpclass.
enum { IS_NAN = 0x3, IS_INFINITE = 0x204, IS_ZERO = 0x60, IS_NORMAL = 0x108, IS_FINITE = 0x1f8 };

static inline LLVMValueRef build_class_test(Unit *unit, LLVMValueRef value, unsigned classes) {
  if (classes == IS_NAN) // one instruction, where the bits take two
    return build_fcmp(unit, LLVMRealUNO, value, value);
  return build_intrinsic(unit, "llvm.is.fpclass", shaped_like(unit->i1, LLVMTypeOf(value)),
                         ARGUMENTS(value, const_integer(unit->i32, classes)));
}

// 1 / sqrt(value), for a positive value.
LLVMValueRef build_inverse_root(const Call *x, LLVMValueRef value);
