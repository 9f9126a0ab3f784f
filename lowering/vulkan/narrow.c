// Computes in 32 bits what only looks like 64-bit arithmetic. Vulkan's ids and indices have 32 bits
// and size_t usually has 64, so without this nearly every kernel would need shaderInt64.
//
// One walk builds the low word of each i64 that comes from narrower values, and a second deletes
// what is then unused, along with the leftovers of the pointers pass.
#include "analysis/cfg.h"
#include "lowering/build/edit.h"
#include "lowering/vulkan/passes.h"
#include "utils/llvm/enumerators.h"

enum { WORD_BITS = 32 };

// What is known of an i64, in terms of i32 values.
typedef struct Halves {
  LLVMValueRef low;  // NULL if unknown
  LLVMValueRef high; // known only when the low word is zero
  bool is_zext, is_sext;
} Halves;

typedef struct Narrower {
  Unit *unit;
  Map halves_of;
} Narrower;

static Halves halves_of(const Narrower *narrower, LLVMValueRef instruction, unsigned index) {
  LLVMValueRef value = LLVMGetOperand(instruction, index);
  LLVMTypeRef i32 = narrower->unit->i32;
  if (LLVMTypeOf(value) != narrower->unit->i64)
    return (Halves){0};
  if (!LLVMIsAConstantInt(value)) {
    const Halves *known = map_get(&narrower->halves_of, value);
    return known ? *known : (Halves){0};
  }
  int64_t number = LLVMConstIntGetSExtValue(value);
  return (Halves){const_integer(i32, (int32_t)number),
                  (uint32_t)number ? NULL : const_integer(i32, number >> WORD_BITS),
                  number == (uint32_t)number, number == (int32_t)number};
}

static LLVMValueRef shift(Unit *unit, LLVMOpcode opcode, LLVMValueRef value, uint64_t bits) {
  return bits ? LLVMBuildBinOp(unit->builder, opcode, value, LLVMConstInt(unit->i32, bits, false),
                               "")
              : value;
}

// LLVM writes (long)(int)x as x << 32 >> 32, with arithmetic in between.
static Halves narrow_shift(Unit *unit, LLVMOpcode opcode, Halves a, uint64_t bits) {
  if (bits >= (uint64_t)2 * WORD_BITS)
    return (Halves){0};
  if (opcode == LLVMShl && bits < WORD_BITS)
    return (Halves){.low = shift(unit, opcode, a.low, bits)};
  if (opcode == LLVMShl)
    return (Halves){LLVMConstNull(unit->i32), .high = shift(unit, opcode, a.low, bits - WORD_BITS)};
  if (a.high && bits >= WORD_BITS)
    return (Halves){shift(unit, opcode, a.high, bits - WORD_BITS), NULL, opcode == LLVMLShr,
                    opcode == LLVMAShr};
  if (a.high && bits)
    return (Halves){.low = shift(unit, LLVMShl, a.high, WORD_BITS - bits)};
  if (bits < WORD_BITS && (opcode == LLVMLShr ? a.is_zext : a.is_sext))
    return (Halves){shift(unit, opcode, a.low, bits), NULL, opcode == LLVMLShr, opcode == LLVMAShr};
  return (Halves){0};
}

static Halves narrow_arithmetic(Unit *unit, LLVMOpcode opcode, Halves a, Halves b) {
  bool divides = opcode == LLVMUDiv || opcode == LLVMURem;
  bool bitwise = opcode == LLVMAnd || opcode == LLVMOr || opcode == LLVMXor;
  if (divides && !(a.is_zext && b.is_zext))
    return (Halves){0};
  LLVMValueRef zero = LLVMConstNull(unit->i32);
  if (opcode == LLVMMul && (a.high || b.high))
    return (Halves){zero, .high = LLVMBuildMul(unit->builder, a.high ? a.high : a.low,
                                               a.high ? b.low : b.high, "")};
  if (!divides && a.high && b.high)
    return (Halves){zero, .high = LLVMBuildBinOp(unit->builder, opcode, a.high, b.high, "")};
  bool keeps_all = opcode == LLVMAnd && b.low == LLVMConstAllOnes(unit->i32);
  return (Halves){keeps_all ? a.low : LLVMBuildBinOp(unit->builder, opcode, a.low, b.low, ""),
                  .is_zext = divides || (bitwise && a.is_zext && b.is_zext) ||
                             (opcode == LLVMAnd && (a.is_zext || b.is_zext)),
                  .is_sext = bitwise && a.is_sext && b.is_sext};
}

static Halves narrow_extension(Unit *unit, LLVMValueRef cast, bool is_signed) {
  LLVMValueRef source = LLVMGetOperand(cast, 0);
  bool either = !is_signed && (LLVMTypeOf(source) != unit->i32 || LLVMGetNNeg(cast));
  build_before(unit, cast);
  return (Halves){LLVMBuildIntCast2(unit->builder, source, unit->i32, is_signed, ""),
                  .is_zext = !is_signed, .is_sext = is_signed || either};
}

static Halves narrow_value(Narrower *narrower, LLVMValueRef instruction, LLVMOpcode opcode) {
  Unit *unit = narrower->unit;
  if (opcode == LLVMZExt || opcode == LLVMSExt)
    return narrow_extension(unit, instruction, opcode == LLVMSExt);
  if (opcode == LLVMSDiv || opcode == LLVMSRem || !LLVMIsABinaryOperator(instruction))
    return (Halves){0};
  Halves a = halves_of(narrower, instruction, 0);
  Halves b = a.low ? halves_of(narrower, instruction, 1) : a;
  if (!b.low)
    return b;
  build_before(unit, instruction);
  if (opcode != LLVMShl && opcode != LLVMLShr && opcode != LLVMAShr)
    return narrow_arithmetic(unit, opcode, a, b);
  LLVMValueRef bits = LLVMIsAConstantInt(LLVMGetOperand(instruction, 1));
  return bits ? narrow_shift(unit, opcode, a, LLVMConstIntGetZExtValue(bits)) : (Halves){0};
}

static LLVMValueRef narrow_comparison(Unit *unit, LLVMIntPredicate predicate, Halves a, Halves b) {
  if ((a.is_sext && b.is_sext) || (a.is_zext && b.is_zext && !is_signed_predicate(predicate)))
    return LLVMBuildICmp(unit->builder, predicate, a.low, b.low, "");
  if (predicate == LLVMIntUGT || predicate == LLVMIntULE) {
    Halves first = a;
    a = b;
    b = first;
    predicate = predicate == LLVMIntUGT ? LLVMIntULT : LLVMIntUGE;
  }
  if (!a.is_zext || !b.is_sext || (predicate != LLVMIntULT && predicate != LLVMIntUGE))
    return NULL;
  // Compares an id with an int. Read as unsigned, a negative int is above every id.
  LLVMValueRef negative =
      LLVMBuildICmp(unit->builder, LLVMIntSLT, b.low, LLVMConstNull(unit->i32), "");
  LLVMValueRef below = LLVMBuildICmp(unit->builder, LLVMIntULT, a.low, b.low, "");
  below = LLVMBuildOr(unit->builder, below, negative, "");
  return predicate == LLVMIntULT ? below : LLVMBuildNot(unit->builder, below, "");
}

// For an instruction that takes an i64 and gives something else.
static LLVMValueRef narrow_use(Narrower *narrower, LLVMValueRef instruction, LLVMOpcode opcode) {
  Unit *unit = narrower->unit;
  if (opcode != LLVMTrunc && opcode != LLVMICmp && opcode != LLVMUIToFP && opcode != LLVMSIToFP)
    return NULL;
  Halves a = halves_of(narrower, instruction, 0);
  if (!a.low)
    return NULL;
  build_before(unit, instruction);
  if (opcode == LLVMICmp)
    return narrow_comparison(unit, LLVMGetICmpPredicate(instruction), a,
                             halves_of(narrower, instruction, 1));
  if (opcode != LLVMTrunc && !(opcode == LLVMUIToFP ? a.is_zext : a.is_sext))
    return NULL;
  return LLVMBuildCast(unit->builder, opcode, a.low, LLVMTypeOf(instruction), "");
}

static void visit(Narrower *narrower, LLVMValueRef instruction) {
  Arena *arena = &narrower->unit->scratch;
  LLVMOpcode opcode = LLVMGetInstructionOpcode(instruction);
  if (LLVMTypeOf(instruction) == narrower->unit->i64) {
    Halves halves = narrow_value(narrower, instruction, opcode);
    if (halves.low)
      map_put(arena, &narrower->halves_of, instruction, arena_copy(arena, &halves, sizeof halves));
    return;
  }
  LLVMValueRef narrow =
      narrower->halves_of.count ? narrow_use(narrower, instruction, opcode) : NULL;
  if (narrow)
    replace_instruction(instruction, narrow);
}

static bool is_unused_arithmetic(LLVMValueRef instruction) {
  return !LLVMGetFirstUse(instruction) &&
         (LLVMIsABinaryOperator(instruction) || LLVMIsACastInst(instruction));
}

static PassStatus narrow(Unit *unit, LLVMValueRef function) {
  Narrower narrower = {.unit = unit};
  const Cfg *cfg = cfg_of(unit, function);
  for (uint32_t block = 0; block < cfg->count; block++)
    each_instruction_safe(instruction, cfg->blocks[block])
      visit(&narrower, instruction);
  if (!narrower.halves_of.count)
    return PASS_UNCHANGED;
  for (uint32_t block = cfg->count; block--;)
    for (LLVMValueRef next = LLVMGetLastInstruction(cfg->blocks[block]), at; (at = next);) {
      next = LLVMGetPreviousInstruction(at);
      if (is_unused_arithmetic(at))
        LLVMInstructionEraseFromParent(at);
    }
  return PASS_CHANGED;
}

const Pass narrow_pass = {
    .name = "narrow", .keeps = ASPECT_BLOCKS | ASPECT_SYMBOLS, .on_function = narrow};
