#include "emit/vulkan/float_operations.h"

#include "analysis/precision.h"

#include <spirv/unified1/GLSL.std.450.h>

enum { SINGLE = 1, DOUBLE = 2 }; // see float_width_index
enum { REARRANGES = LLVMFastMathAllowContract | LLVMFastMathAllowReassoc };
// SPV_KHR_float_controls2, "FP Fast Math Mode"
enum { ALLOW_CONTRACT = 0x10000, ALLOW_REASSOC = 0x20000, ALLOW_TRANSFORM = 0x40000 };

// The extension needs SPIR-V 1.2. It cannot keep special values on a device that does not
// (VUID-RuntimeSpirv-shaderSignedZeroInfNanPreserveFloat16-09559 to 09564).
bool has_float_controls2(const Target *target) {
  return target_has(target, FEATURE_FLOAT_CONTROLS2) && target->max_version >= 2 &&
         target_keeps_special_values(target) && target_allows(target, FLOAT_CONTROLS2);
}

static bool converts_to_integer(SpvOp op) {
  return op == SpvOpConvertFToU || op == SpvOpConvertFToS;
}

static bool converts_from_integer(SpvOp op) {
  return op == SpvOpConvertUToF || op == SpvOpConvertSToF;
}

static bool is_comparison(SpvOp op) {
  return op >= SpvOpFOrdEqual && op <= SpvOpFUnordGreaterThanEqual;
}

static bool adds_or_multiplies(const FloatOperation *x) {
  return x->op == SpvOpFAdd || x->op == SpvOpFSub || x->op == SpvOpFMul || x->op == SpvOpDot ||
         x->extended == GLSLstd450Fma;
}

static bool rounds(const FloatOperation *x) {
  return adds_or_multiplies(x) || x->op == SpvOpFDiv || converts_from_integer(x->op) ||
         (x->op == SpvOpFConvert && x->to < x->from);
}

// Conversions are among them: a driver that may treat numbers as real drops (int)(float)i.
static bool computes(const FloatOperation *x) {
  return rounds(x) || converts_to_integer(x->op) || x->op == SpvOpFConvert || x->op == SpvOpExtInst;
}

// Under the extension an operation without a decoration is strict: see add_float_controls.
static void allow_liberties(Emitter *e, const FloatOperation *x) {
  uint32_t mode = fast_math_mode(x->flags) |
                  (x->flags & LLVMFastMathAllowContract ? ALLOW_CONTRACT : 0) |
                  (x->flags & LLVMFastMathAllowReassoc ? ALLOW_REASSOC : 0) |
                  (has_flags(x->flags, REARRANGES) ? ALLOW_TRANSFORM : 0);
  if (mode)
    module_add(&e->module, SECTION_DECORATIONS, SpvOpDecorate,
               OPERANDS(x->id, SpvDecorationFPFastMathMode, mode));
}

static bool lacks(const Unit *unit, Feature of_halves, int width) {
  return width >= 0 && !target_has(&unit->target, of_halves + width);
}

static unsigned special_value_assumptions(const Unit *unit, const FloatOperation *x) {
  if (has_flags(x->flags, IGNORES_SPECIAL_VALUES) || converts_to_integer(x->op) ||
      converts_from_integer(x->op))
    return 0;
  bool is_bare = lacks(unit, FEATURE_SPECIAL_FLOATS16, x->from) ||
                 lacks(unit, FEATURE_SPECIAL_FLOATS16, x->to);
  // SignedZeroInfNanPreserve covers none of GLSL.std.450.
  bool is_uncovered = x->op == SpvOpExtInst && !has_float_controls2(&unit->target);
  return is_bare << ASSUMES_SPECIAL_VALUES | is_uncovered << ASSUMES_SPECIAL_VALUES_IN_FUNCTIONS;
}

static unsigned assumptions_of(const Unit *unit, const FloatOperation *x) {
  const Target *target = &unit->target;
  bool rounds_freely = rounds(x) && lacks(unit, FEATURE_NEAREST16, x->to);
  bool takes_root = x->extended == GLSLstd450Sqrt && x->to == SINGLE &&
                    !(x->flags & LLVMFastMathApproxFunc) &&
                    !(target->ieee_divide_sqrt >> SINGLE & 1);
  bool meets_subnormals = (x->from == DOUBLE || x->to == DOUBLE) && !converts_to_integer(x->op) &&
                          !converts_from_integer(x->op) &&
                          !((target->denorm_preserve | target->denorm_flush) >> DOUBLE & 1);
  return special_value_assumptions(unit, x) | rounds_freely << ASSUMES_NEAREST |
         takes_root << ASSUMES_SQRT |
         (adds_or_multiplies(x) && x->to == DOUBLE) << ASSUMES_IEEE_DOUBLES |
         meets_subnormals << ASSUMES_SUBNORMAL_DOUBLES |
         converts_to_integer(x->op) << ASSUMES_HARMLESS_CONVERSIONS;
}

void control_operation(Emitter *e, FloatOperation operation) {
  const FloatOperation *x = &operation;
  if ((x->from < 0 && x->to < 0) || !(computes(x) || is_comparison(x->op) || x->op == SpvOpFNegate))
    return;
  e->unit->records.interface.assumptions |= assumptions_of(e->unit, x);
  if (has_float_controls2(&e->unit->target))
    allow_liberties(e, x);
  else if (computes(x) && !has_flags(x->flags, REARRANGES))
    module_add(&e->module, SECTION_DECORATIONS, SpvOpDecorate,
               OPERANDS(x->id, SpvDecorationNoContraction));
}

// LLVM rearranges two operations when both allow it, and the extension when the user does.
static LLVMFastMathFlags shared_with_operands(LLVMValueRef instruction, LLVMFastMathFlags flags) {
  for (unsigned i = 0, count = (unsigned)LLVMGetNumOperands(instruction); i < count; i++) {
    LLVMValueRef operand = LLVMGetOperand(instruction, i);
    if (LLVMIsABinaryOperator(operand) || LLVMIsAFPTruncInst(operand) ||
        LLVMIsAIntrinsicInst(operand))
      flags &= fast_math_flags(operand) | ~(unsigned)REARRANGES;
  }
  return flags;
}

void control_shader_instruction(Emitter *e, LLVMValueRef instruction, Id id, SpvOp op,
                                uint32_t extended) {
  LLVMFastMathFlags flags = fast_math_flags(instruction);
  if (flags & REARRANGES && has_float_controls2(&e->unit->target))
    flags = shared_with_operands(instruction, flags);
  control_operation(e,
                    (FloatOperation){id, op, extended,
                                     float_width_index(LLVMTypeOf(LLVMGetOperand(instruction, 0))),
                                     float_width_index(LLVMTypeOf(instruction)), flags});
}
