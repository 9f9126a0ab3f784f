#include "analysis/intrinsics.h"

#include "analysis/magnitudes.h"
#include "utils/llvm/extras.h"

#include <assert.h>
#include <math.h>
#include <spirv/unified1/GLSL.std.450.h>
#include <spirv/unified1/OpenCL.std.h>
#include <spirv/unified1/spirv.h>

static_assert(INTRINSIC_COUNT <= UINT8_MAX, "intrinsic_of keeps each in a byte");

static Intrinsic family_named(const char *name) {
  if (starts_with(name, "llvm.vp.") || starts_with(name, "llvm.experimental.vp."))
    return INTRINSIC_PREDICATED;
  return starts_with(name, "llvm.experimental.constrained.") ? INTRINSIC_CONSTRAINED
                                                             : INTRINSIC_UNKNOWN;
}

Intrinsic intrinsic_of(LLVMValueRef call) {
  // LLVM's enumerators have no prefix (abs, memcpy), so they must stay inside this function.
  enum {
    not_intrinsic,
#define GET_INTRINSIC_ENUM_VALUES
#include <llvm/IR/IntrinsicEnums.inc>
    INTRINSICS_OF_LATER_RELEASES
  };
#define ROW(name) [name] = INTRINSIC_##name,
  static const uint8_t known[] = {KNOWN_INTRINSICS(ROW)};
#undef ROW

  unsigned id = LLVMGetIntrinsicID(LLVMGetCalledValue(call));
  if (id == not_intrinsic)
    return INTRINSIC_NONE;
  if (id < COUNT_OF(known) && known[id] != INTRINSIC_UNKNOWN)
    return (Intrinsic)known[id];
  return llvm_is_target_intrinsic(id) ? INTRINSIC_NONE : family_named(llvm_intrinsic_base_name(id));
}

// When an instruction means exactly what the intrinsic does.
typedef enum Condition {
  ALWAYS,
  IF_32_BITS,        // VUID-StandaloneSpirv-Base-04781
  IF_ROUNDS_RIGHT,   // not on doubles under QUIRK_WHOLE_DOUBLES
  IF_APPROXIMATE,    // the call has afn; GLSL.std.450 has these for 16 and 32 bits only
  IF_ZEROS_ALIKE,    // fmin and NMin may return either zero, where LLVM orders -0 below +0
  IF_ROTATION,       // both inputs are one value
  IF_32_BIT_POWER,   // OpenCL.std's ldexp takes no other exponent
  IF_COPIES_A_LENGTH // OpCopyMemorySized: "It is invalid for this to be a constant with value 0"
} Condition;

typedef struct Row {
  uint8_t kind, condition, count;
  uint16_t op;
} Row;

#define IGNORED(name) [INTRINSIC_##name] = {SELECT_DROP, ALWAYS, 0, 0},
#define OPENCL(name, count, op, condition)                                                         \
  [INTRINSIC_##name] = {SELECT_EXTENDED, condition, count, OpenCLstd_##op}
#define GLSL(name, count, op, condition)                                                           \
  [INTRINSIC_##name] = {SELECT_EXTENDED, condition, count, GLSLstd450##op}

static const Row opencl_rows[INTRINSIC_COUNT] = {
    [INTRINSIC_fmuladd] = {SELECT_MULTIPLY_ADD, ALWAYS, 3, 0},
    [INTRINSIC_memcpy] = {SELECT_COPY, IF_COPIES_A_LENGTH, 3, 0},
    [INTRINSIC_memcpy_inline] = {SELECT_COPY, IF_COPIES_A_LENGTH, 3, 0},
    OPENCL(abs, 1, SAbs, ALWAYS),
    OPENCL(acos, 1, Acos, ALWAYS),
    OPENCL(asin, 1, Asin, ALWAYS),
    OPENCL(atan, 1, Atan, ALWAYS),
    OPENCL(atan2, 2, Atan2, ALWAYS),
    OPENCL(ceil, 1, Ceil, ALWAYS),
    OPENCL(copysign, 2, Copysign, ALWAYS),
    OPENCL(cos, 1, Cos, ALWAYS),
    OPENCL(cosh, 1, Cosh, ALWAYS),
    OPENCL(ctlz, 1, Clz, ALWAYS),
    OPENCL(ctpop, 1, Popcount, ALWAYS),
    OPENCL(cttz, 1, Ctz, ALWAYS),
    OPENCL(exp, 1, Exp, ALWAYS),
    OPENCL(exp10, 1, Exp10, ALWAYS),
    OPENCL(exp2, 1, Exp2, ALWAYS),
    OPENCL(fabs, 1, Fabs, ALWAYS),
    OPENCL(floor, 1, Floor, ALWAYS),
    OPENCL(fma, 3, Fma, ALWAYS),
    OPENCL(fshl, 2, Rotate, IF_ROTATION),
    OPENCL(ldexp, 2, Ldexp, IF_32_BIT_POWER),
    OPENCL(log, 1, Log, ALWAYS),
    OPENCL(log10, 1, Log10, ALWAYS),
    OPENCL(log2, 1, Log2, ALWAYS),
    OPENCL(maxnum, 2, Fmax, IF_ZEROS_ALIKE),
    OPENCL(minnum, 2, Fmin, IF_ZEROS_ALIKE),
    OPENCL(nearbyint, 1, Rint, ALWAYS),
    OPENCL(pow, 2, Pow, ALWAYS),
    OPENCL(rint, 1, Rint, ALWAYS),
    OPENCL(round, 1, Round, ALWAYS),
    OPENCL(roundeven, 1, Rint, ALWAYS),
    OPENCL(sadd_sat, 2, SAdd_sat, ALWAYS),
    OPENCL(sin, 1, Sin, ALWAYS),
    OPENCL(sinh, 1, Sinh, ALWAYS),
    OPENCL(smax, 2, SMax, ALWAYS),
    OPENCL(smin, 2, SMin, ALWAYS),
    OPENCL(sqrt, 1, Sqrt, ALWAYS),
    OPENCL(ssub_sat, 2, SSub_sat, ALWAYS),
    OPENCL(tan, 1, Tan, ALWAYS),
    OPENCL(tanh, 1, Tanh, ALWAYS),
    OPENCL(trunc, 1, Trunc, ALWAYS),
    OPENCL(uadd_sat, 2, UAdd_sat, ALWAYS),
    OPENCL(umax, 2, UMax, ALWAYS),
    OPENCL(umin, 2, UMin, ALWAYS),
    OPENCL(usub_sat, 2, USub_sat, ALWAYS),
    IGNORED_INTRINSICS(IGNORED)};

// Absent on purpose: Fma need not be fused, Round may round halves either way, Pow is undefined for
// a negative base, and Ldexp for a result out of range.
static const Row glsl_rows[INTRINSIC_COUNT] = {
    [INTRINSIC_bitreverse] = {SELECT_CORE, IF_32_BITS, 1, SpvOpBitReverse},
    [INTRINSIC_ctpop] = {SELECT_CORE, IF_32_BITS, 1, SpvOpBitCount},
    [INTRINSIC_fmuladd] = {SELECT_MULTIPLY_ADD, ALWAYS, 3, 0},
    GLSL(abs, 1, SAbs, ALWAYS),
    GLSL(acos, 1, Acos, IF_APPROXIMATE),
    GLSL(asin, 1, Asin, IF_APPROXIMATE),
    GLSL(atan, 1, Atan, IF_APPROXIMATE),
    GLSL(ceil, 1, Ceil, ALWAYS),
    GLSL(cos, 1, Cos, IF_APPROXIMATE),
    GLSL(cosh, 1, Cosh, IF_APPROXIMATE),
    GLSL(exp, 1, Exp, IF_APPROXIMATE),
    GLSL(exp2, 1, Exp2, IF_APPROXIMATE),
    GLSL(fabs, 1, FAbs, ALWAYS),
    GLSL(floor, 1, Floor, ALWAYS),
    GLSL(log, 1, Log, IF_APPROXIMATE),
    GLSL(log2, 1, Log2, IF_APPROXIMATE),
    GLSL(maxnum, 2, NMax, IF_ZEROS_ALIKE),
    GLSL(minnum, 2, NMin, IF_ZEROS_ALIKE),
    GLSL(nearbyint, 1, RoundEven, IF_ROUNDS_RIGHT),
    GLSL(rint, 1, RoundEven, IF_ROUNDS_RIGHT),
    GLSL(roundeven, 1, RoundEven, IF_ROUNDS_RIGHT),
    GLSL(sin, 1, Sin, IF_APPROXIMATE),
    GLSL(sinh, 1, Sinh, IF_APPROXIMATE),
    GLSL(smax, 2, SMax, ALWAYS),
    GLSL(smin, 2, SMin, ALWAYS),
    GLSL(sqrt, 1, Sqrt, ALWAYS),
    GLSL(tan, 1, Tan, IF_APPROXIMATE),
    GLSL(tanh, 1, Tanh, IF_APPROXIMATE),
    GLSL(trunc, 1, Trunc, IF_ROUNDS_RIGHT),
    GLSL(umax, 2, UMax, ALWAYS),
    GLSL(umin, 2, UMin, ALWAYS),
    IGNORED_INTRINSICS(IGNORED)};

static bool holds(const Unit *unit, Condition condition, LLVMValueRef call) {
  switch (condition) {
  case ALWAYS:
    return true;
  case IF_32_BITS:
    return scalar_of(LLVMTypeOf(call)) == unit->i32;
  case IF_ROUNDS_RIGHT:
    return !target_has_quirk(&unit->target, QUIRK_WHOLE_DOUBLES) ||
           LLVMGetTypeKind(scalar_of(LLVMTypeOf(call))) != LLVMDoubleTypeKind;
  case IF_APPROXIMATE:
    return LLVMGetFastMathFlags(call) & LLVMFastMathApproxFunc &&
           LLVMGetTypeKind(scalar_of(LLVMTypeOf(call))) != LLVMDoubleTypeKind;
  case IF_ZEROS_ALIKE:
    return LLVMGetFastMathFlags(call) & LLVMFastMathNoSignedZeros ||
           fabs(number_in_every_lane(LLVMGetOperand(call, 1))) > 0;
  case IF_ROTATION:
    return LLVMGetOperand(call, 0) == LLVMGetOperand(call, 1);
  case IF_32_BIT_POWER:
    return LLVMTypeOf(LLVMGetOperand(call, 1)) == shaped_like(unit->i32, LLVMTypeOf(call));
  case IF_COPIES_A_LENGTH:
    return !LLVMIsNull(LLVMGetOperand(call, 2)) && !LLVMIsUndef(LLVMGetOperand(call, 2));
  }
  return false;
}

// Hash functions are full of these, and rewriting them all would cost more than emitting them.
static bool shifts_by_constant(LLVMValueRef funnel) {
  LLVMValueRef amount = LLVMGetOperand(funnel, 2);
  if (!LLVMIsAConstantInt(amount) || is_vector(LLVMTypeOf(amount)))
    return false;
  uint64_t bits = LLVMConstIntGetZExtValue(amount);
  return bits && bits < LLVMGetIntTypeWidth(LLVMTypeOf(amount));
}

static bool takes_type(const Unit *unit, LLVMTypeRef type) {
  return !target_has_quirk(&unit->target, QUIRK_HALF_FUNCTIONS) ||
         LLVMGetTypeKind(scalar_of(type)) != LLVMHalfTypeKind;
}

Selection select_intrinsic(Unit *unit, LLVMValueRef call) {
  Intrinsic intrinsic = intrinsic_of(call);
  Row row = (unit->target.maths == MATHS_OPENCL_STD ? opencl_rows : glsl_rows)[intrinsic];
  if (row.kind == SELECT_NOTHING || !holds(unit, (Condition)row.condition, call) ||
      !takes_type(unit, LLVMTypeOf(call)))
    return intrinsic == INTRINSIC_fshl && shifts_by_constant(call)
               ? (Selection){SELECT_SHIFTS, SpvOpBitwiseOr, 2, {0, 1}}
               : (Selection){.kind = SELECT_NOTHING};
  uint8_t second = row.condition == IF_ROTATION ? 2 : 1;
  return (Selection){(SelectionKind)row.kind, row.op, row.count, {0, second, 2}};
}
