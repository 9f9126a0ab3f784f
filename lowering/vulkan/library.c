// The library has scalar functions on float and double. A vector takes a call for each lane, and
// half and bfloat are computed in float.
#include "lowering/vulkan/library.h"

#include "lowering/build/builtin_calls.h"
#include "lowering/build/values.h"
#include "lowering/vulkan/passes.h"
#include "lowering/vulkan/quotients.h"
#include "utils/llvm/metadata.h"

#include <spirv/unified1/OpenCL.std.h>

enum { MOST_OPERANDS = 3 };

LLVMValueRef build_at_least_float(Unit *unit, LLVMValueRef value) {
  LLVMTypeRef type = LLVMTypeOf(value);
  if (is_integer(scalar_of(type)) || width_of(unit, type) > 16)
    return value;
  return LLVMBuildFPExt(unit->builder, value, floats_like(unit, type), "");
}

// Rounding a float's result again is not good enough for these, so they have 16-bit entries. Those
// too take and return floats.
static const char *entry_for(Unit *unit, const char *name, LLVMTypeRef type) {
  unsigned width = width_of(unit, type);
  bool is_own = strcmp(name, "fma") == 0 || strcmp(name, "nextafter") == 0;
  if (width == 16 && !(is_own && is_float(scalar_of(type))))
    width = 32;
  return arena_printf(&unit->scratch, "__sprig_%s_f%u", name, width);
}

// Calls the library's `name` on the first `count` operands of `user`, for a result of `type`.
static LLVMValueRef build_library_call(Unit *unit, const char *name, LLVMTypeRef type,
                                       LLVMValueRef user, unsigned count) {
  const char *entry = entry_for(unit, name, LLVMTypeOf(operand(user, 0)));
  LLVMValueRef operands[MOST_OPERANDS] = {0}, scalars[MOST_OPERANDS];
  for (unsigned i = 0; i < count; i++)
    operands[i] = build_at_least_float(unit, operand(user, i));
  LLVMTypeRef wide =
      is_integer(scalar_of(type)) ? type : shaped_like(scalar_of(LLVMTypeOf(operands[0])), type);
  LLVMValueRef result = LLVMGetPoison(wide);
  for (unsigned lane = 0; lane < lanes_of(type); lane++) {
    for (unsigned i = 0; i < count; i++)
      scalars[i] = build_lane(unit, operands[i], lane);
    LLVMValueRef call = build_named_call(unit, entry, scalar_of(wide), scalars, count);
    result = build_with_lane(unit, result, lane, call);
  }
  return wide == type ? result : LLVMBuildFPTrunc(unit->builder, result, type, "");
}

LLVMValueRef build_library_form(Unit *unit, const char *name, LLVMValueRef instruction) {
  unsigned count = LLVMIsACallInst(instruction) ? LLVMGetNumArgOperands(instruction) : 2;
  return build_library_call(unit, name, LLVMTypeOf(instruction), instruction, count);
}

bool holds_for(unsigned widths, LLVMValueRef value) {
  int width = float_width_index(LLVMTypeOf(value));
  return widths >> (width < 0 ? 1 : width) & 1;
}

static LLVMValueRef build_fma(Unit *unit, LLVMValueRef call) {
  if (!holds_for(unit->target.fused_fma, call) &&
      !(LLVMGetFastMathFlags(call) & LLVMFastMathAllowReassoc))
    return build_library_form(unit, "fma", call);
  LLVMTypeRef type = LLVMTypeOf(call);
  LLVMValueRef operands[MOST_OPERANDS];
  for (unsigned i = 0; i < MOST_OPERANDS; i++)
    operands[i] = build_splat(unit, operand(call, i), type);
  return with_flags_of(call, build_intrinsic(unit, "llvm.fmuladd", type, operands, MOST_OPERANDS));
}

// Builtins.

static bool is_maths(const Unit *unit, const Callee *callee) {
  (void)unit;
  return callee->form == FORM_EXTENDED && callee->extended <= OpenCLstd_Native_tan;
}

// The last argument points at a second result, which is a library function of its own.
static LLVMValueRef build_two_results(Unit *unit, LLVMValueRef call, const char *first,
                                      const char *second, LLVMTypeRef second_type) {
  unsigned count = LLVMGetNumArgOperands(call) - 1;
  LLVMBuildStore(unit->builder, build_library_call(unit, second, second_type, call, count),
                 operand(call, count));
  return build_library_call(unit, first, LLVMTypeOf(call), call, count);
}

static LLVMValueRef rewrite_builtin(Unit *unit, LLVMValueRef call, const Callee *callee) {
  LLVMTypeRef integers = shaped_like(unit->i32, LLVMTypeOf(call));
  switch (callee->extended) {
  case OpenCLstd_Fma:
    return build_fma(unit, call);
  case OpenCLstd_Sincos:
    return build_two_results(unit, call, "sin", "cos", LLVMTypeOf(call));
  case OpenCLstd_Lgamma_r:
    return build_two_results(unit, call, "lgamma", "gamma_sign", integers);
  case OpenCLstd_Remquo:
    return build_two_results(unit, call, "remainder", "quotient", integers);
  default: {
    const char *name = grammar_by_value(&grammar_opencl, callee->extended)->name;
    bool has_prefix = callee->extended >= OpenCLstd_Half_cos; // half_ or native_
    return build_library_form(unit, has_prefix ? strchr(name, '_') + 1 : name, call);
  }
  }
}

static PassStatus lower_builtins(Unit *unit) {
  return rewrite_builtin_calls(unit, is_maths, rewrite_builtin);
}

// While the library itself is translated the new calls reach definitions, so the call tree changes.
const Pass library_builtins_pass = {
    .name = "library-builtins", .keeps = ASPECT_BLOCKS, .on_module = lower_builtins};

// Operations. Each of these returns NULL to leave the instruction to the device.

bool keeps_subnormals(const Unit *unit, LLVMTypeRef type) {
  int width = float_width_index(type);
  return width >= 0 && unit->target.denorm_preserve >> width & 1;
}

LLVMValueRef allow_inexact(Unit *unit, LLVMValueRef value) {
  if (!LLVMIsAInstruction(value) || !is_single(value))
    return value;
  LLVMMetadataRef ulps = LLVMValueAsMetadata(const_real(LLVMFloatTypeInContext(unit->llvm), 3));
  set_metadata(value, "fpmath", LLVMMDNodeInContext2(unit->llvm, &ulps, 1));
  return value;
}

// A device that takes a subnormal number for zero leaves the result on the wrong side of it.
static LLVMValueRef lower_directed_rounding(Unit *unit, LLVMValueRef call, bool is_upward) {
  LLVMValueRef value = operand(call, 0);
  if (!keeps_subnormals(unit, LLVMTypeOf(value)))
    return NULL;
  LLVMValueRef whole = with_flags_of(call, build_unary(unit, intrinsic_name(call), value));
  return build_select(unit, build_fcmp(unit, is_upward ? LLVMRealOLT : LLVMRealOGT, whole, value),
                      const_real(LLVMTypeOf(value), is_upward ? 1 : -1), whole);
}

static LLVMValueRef build_library_pair(Unit *unit, LLVMValueRef call, const char *first,
                                       const char *second) {
  LLVMTypeRef type = LLVMTypeOf(operand(call, 0));
  LLVMValueRef one = build_library_call(unit, first, type, call, 1);
  return build_pair(unit, one, build_library_call(unit, second, type, call, 1));
}

static LLVMValueRef lower_intrinsic(Unit *unit, LLVMValueRef call) {
  switch (intrinsic_of(call)) {
  case INTRINSIC_acos:
  case INTRINSIC_asin:
  case INTRINSIC_atan:
  case INTRINSIC_atan2:
  case INTRINSIC_cos:
  case INTRINSIC_cosh:
  case INTRINSIC_exp:
  case INTRINSIC_exp10:
  case INTRINSIC_exp2:
  case INTRINSIC_log:
  case INTRINSIC_log10:
  case INTRINSIC_log2:
  case INTRINSIC_pow:
  case INTRINSIC_sin:
  case INTRINSIC_sinh:
  case INTRINSIC_tan:
  case INTRINSIC_tanh:
    if (select_intrinsic(unit, call).kind != SELECT_NOTHING)
      return NULL;
    return build_library_form(unit, intrinsic_name(call) + strlen("llvm."), call);
  case INTRINSIC_sincos:
    return build_library_pair(unit, call, "sin", "cos");
  case INTRINSIC_sincospi:
    return build_library_pair(unit, call, "sinpi", "cospi");
  case INTRINSIC_fma:
    return build_fma(unit, call);
  case INTRINSIC_ceil:
  case INTRINSIC_floor:
    return lower_directed_rounding(unit, call, intrinsic_of(call) == INTRINSIC_ceil);
  case INTRINSIC_sqrt:
    return lower_root(unit, call);
  default:
    return NULL;
  }
}

static PassStatus lower_operations(Unit *unit, LLVMValueRef function) {
  bool changed = false;
  each_block(block, function)
    each_instruction_safe(instruction, block) {
      LLVMOpcode opcode = LLVMGetInstructionOpcode(instruction);
      if (opcode != LLVMFDiv && opcode != LLVMFRem && opcode != LLVMCall)
        continue;
      build_before(unit, instruction);
      LLVMValueRef replacement = opcode == LLVMFDiv ? lower_division(unit, instruction)
                                 : opcode == LLVMFRem
                                     ? build_library_form(unit, "fmod", instruction)
                                     : lower_intrinsic(unit, instruction);
      if (replacement)
        replace_instruction(instruction, replacement);
      changed |= replacement != NULL;
    }
  return changed_if(changed);
}

const Pass library_operations_pass = {
    .name = "library-operations", .keeps = ASPECT_BLOCKS, .on_function = lower_operations};
