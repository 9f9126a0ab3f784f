// Computes in 32 bits what only looks like 64-bit arithmetic. Vulkan's ids and indices have 32
// bits, but size_t usually has 64 and LLVM widens the counters of loops to match, so without this
// nearly every kernel would need shaderInt64.
//
// One walk builds the low word of each i64 that comes from narrower values, and a narrow form of
// each use that needs no more. Those replace the uses, and what is then unused is deleted, along
// with the leftovers of the pointers pass. A 64-bit division that remains goes to the maths
// library, which tries 32 bits at run time.
#include "analysis/ranges.h"
#include "lowering/build/dead_code.h"
#include "lowering/build/values.h"
#include "lowering/vulkan/passes.h"
#include "utils/llvm/enumerators.h"

enum { WORD_BITS = 32 };

// What is known of an i64, in terms of i32 values.
typedef struct Halves {
  LLVMValueRef low;  // NULL if unknown
  LLVMValueRef high; // known only when the low word is zero
  bool is_zext, is_sext;
  bool is_carried; // it depends on a phi
} Halves;

typedef struct Narrower {
  Unit *unit;
  Ranges ranges;
  Map halves_of;
  Values phis;               // that have a low word
  Values uses, replacements; // in step
  Values wide_uses;          // that have no replacement
  bool has_long_division;
} Narrower;

static Halves halves_of(const Narrower *narrower, LLVMValueRef value) {
  LLVMTypeRef i32 = narrower->unit->i32;
  if (LLVMTypeOf(value) != narrower->unit->i64)
    return (Halves){0};
  if (!LLVMIsAConstantInt(value) && !LLVMIsUndef(value)) {
    const Halves *known = map_get(&narrower->halves_of, value);
    return known ? *known : (Halves){0};
  }
  int64_t number = range_of(&narrower->ranges, value).least;
  return (Halves){const_integer(i32, (int32_t)number),
                  (uint32_t)number ? NULL : const_integer(i32, number >> WORD_BITS),
                  .is_zext = number == (uint32_t)number, .is_sext = number == (int32_t)number};
}

static bool fits(Halves value, bool is_signed) { return is_signed ? value.is_sext : value.is_zext; }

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
    return (Halves){.low = shift(unit, opcode, a.high, bits - WORD_BITS)};
  if (a.high && bits)
    return (Halves){.low = shift(unit, LLVMShl, a.high, WORD_BITS - bits)};
  if (bits < WORD_BITS && (a.is_zext || a.is_sext))
    return (Halves){.low = shift(unit, a.is_zext ? LLVMLShr : LLVMAShr, a.low, bits)};
  return (Halves){0};
}

// Divides an index by an int. Read as unsigned, a negative int is above every index.
static LLVMValueRef divide_by_int(Unit *unit, LLVMOpcode opcode, Halves a, Halves b) {
  return build_select(unit, build_icmp_to(unit, LLVMIntSLT, b.low, 0),
                      opcode == LLVMURem ? a.low : LLVMConstNull(unit->i32),
                      LLVMBuildBinOp(unit->builder, opcode, a.low, b.low, ""));
}

static Halves narrow_arithmetic(Unit *unit, LLVMOpcode opcode, Halves a, Halves b) {
  bool is_signed = opcode == LLVMSDiv || opcode == LLVMSRem;
  if (is_signed || opcode == LLVMUDiv || opcode == LLVMURem) {
    if (a.is_zext && b.is_zext)
      opcode = opcode == LLVMSDiv || opcode == LLVMUDiv ? LLVMUDiv : LLVMURem;
    else if (!is_signed && a.is_zext && b.is_sext)
      return (Halves){.low = divide_by_int(unit, opcode, a, b)};
    else if (!is_signed || !a.is_sext || !b.is_sext || !b.is_zext) // INT_MIN / -1 needs 33 bits
      return (Halves){0};
    return (Halves){.low = LLVMBuildBinOp(unit->builder, opcode, a.low, b.low, "")};
  }
  LLVMValueRef zero = LLVMConstNull(unit->i32);
  if (opcode == LLVMMul && (a.high || b.high))
    return (Halves){zero, .high = LLVMBuildMul(unit->builder, a.high ? a.high : a.low,
                                               a.high ? b.low : b.high, "")};
  if (a.high && b.high)
    return (Halves){zero, .high = LLVMBuildBinOp(unit->builder, opcode, a.high, b.high, "")};
  bool keeps_all = opcode == LLVMAnd && b.low == LLVMConstAllOnes(unit->i32);
  return (Halves){.low =
                      keeps_all ? a.low : LLVMBuildBinOp(unit->builder, opcode, a.low, b.low, "")};
}

// Sign extension keeps both orders.
static LLVMValueRef narrow_extremum(Unit *unit, Intrinsic which, Halves a, Halves b) {
  bool is_least = which == INTRINSIC_smin || which == INTRINSIC_umin;
  bool are_sext = a.is_sext && b.is_sext;
  if (are_sext && (which == INTRINSIC_smin || which == INTRINSIC_smax))
    return build_binary(unit, is_least ? "llvm.smin" : "llvm.smax", a.low, b.low);
  if (are_sext || (a.is_zext && b.is_zext))
    return build_binary(unit, is_least ? "llvm.umin" : "llvm.umax", a.low, b.low);
  return NULL;
}

// Its entries come after the walk. One that starts from a true 64-bit value is left alone.
static Halves narrow_phi(Narrower *narrower, LLVMValueRef phi) {
  Unit *unit = narrower->unit;
  const Cfg *cfg = cfg_of(unit, narrower->ranges.function);
  uint32_t block = cfg_number(cfg, LLVMGetInstructionParent(phi));
  for (unsigned i = 0, count = LLVMCountIncoming(phi); i < count; i++)
    if (cfg_number(cfg, LLVMGetIncomingBlock(phi, i)) < block &&
        !halves_of(narrower, LLVMGetIncomingValue(phi, i)).low)
      return (Halves){0};
  vec_push(&unit->scratch, &narrower->phis, phi);
  build_before(unit, phi);
  return (Halves){LLVMBuildPhi(unit->builder, unit->i32, ""), .is_carried = true};
}

static void fill_phi(Narrower *narrower, LLVMValueRef phi) {
  Unit *unit = narrower->unit;
  Map lows = {0}; // a block that comes twice must bring the same value
  for (unsigned i = 0, count = LLVMCountIncoming(phi); i < count; i++) {
    LLVMBasicBlockRef from = LLVMGetIncomingBlock(phi, i);
    LLVMValueRef value = LLVMGetIncomingValue(phi, i), low = halves_of(narrower, value).low;
    if (!low && !(low = map_get(&lows, from))) {
      build_before(unit, LLVMGetBasicBlockTerminator(from));
      low = LLVMBuildTrunc(unit->builder, value, unit->i32, "");
      map_put(&unit->scratch, &lows, from, low);
      vec_push(&unit->scratch, &narrower->wide_uses, value);
    }
    LLVMAddIncoming(halves_of(narrower, phi).low, &low, &from, 1);
  }
}

static Halves narrow_operation(Unit *unit, LLVMValueRef instruction, Halves a, Halves b) {
  LLVMOpcode opcode = LLVMGetInstructionOpcode(instruction);
  build_before(unit, instruction);
  if (opcode == LLVMSelect)
    return (Halves){.low =
                        LLVMBuildSelect(unit->builder, operand(instruction, 0), a.low, b.low, "")};
  if (opcode == LLVMCall)
    return (Halves){.low = narrow_extremum(unit, intrinsic_of(instruction), a, b)};
  if (opcode != LLVMShl && opcode != LLVMLShr && opcode != LLVMAShr)
    return narrow_arithmetic(unit, opcode, a, b);
  LLVMValueRef bits = LLVMIsAConstantInt(operand(instruction, 1));
  return bits ? narrow_shift(unit, opcode, a, LLVMConstIntGetZExtValue(bits)) : (Halves){0};
}

static bool is_operation(LLVMValueRef instruction) {
  return LLVMIsABinaryOperator(instruction) || LLVMIsASelectInst(instruction) ||
         is_integer_extremum(instruction);
}

static Halves narrow_value(Narrower *narrower, LLVMValueRef instruction, LLVMOpcode opcode) {
  Unit *unit = narrower->unit;
  if (opcode == LLVMPHI)
    return narrow_phi(narrower, instruction);
  if (opcode == LLVMZExt || opcode == LLVMSExt) {
    build_before(unit, instruction);
    return (Halves){.low = LLVMBuildIntCast2(unit->builder, operand(instruction, 0), unit->i32,
                                             opcode == LLVMSExt, "")};
  }
  unsigned first = opcode == LLVMSelect;
  Halves a = halves_of(narrower, operand(instruction, first));
  Halves b = a.low ? halves_of(narrower, operand(instruction, first + 1)) : a;
  if (!b.low)
    return b;
  Halves result = narrow_operation(unit, instruction, a, b);
  result.is_carried = a.is_carried || b.is_carried;
  return result;
}

// When a value lies outside the signed or the unsigned words, and then whether it is below them.
typedef struct Escape {
  LLVMValueRef happens; // NULL if there is no cheap test
  LLVMValueRef is_below;
} Escape;

static LLVMValueRef truth(const Unit *unit, bool holds) {
  return LLVMConstInt(unit->i1, holds, false);
}

static LLVMValueRef build_is_negative(Unit *unit, Halves value) {
  return value.is_zext ? truth(unit, false) : build_icmp_to(unit, LLVMIntSLT, value.low, 0);
}

// A word that moves by less than 2^32 has wrapped if it seems to have gone the other way.
static Escape escape_of_sum(Narrower *narrower, LLVMValueRef sum, bool is_signed) {
  Unit *unit = narrower->unit;
  LLVMOpcode opcode = LLVMGetInstructionOpcode(sum);
  bool doubles = opcode == LLVMShl && operand(sum, 1) == const_integer(unit->i64, 1);
  if (opcode != LLVMAdd && opcode != LLVMSub && !doubles)
    return (Escape){0};
  // The test is shorter for a step that cannot be negative.
  Halves first = halves_of(narrower, operand(sum, 0));
  unsigned place = opcode == LLVMAdd && (first.is_zext || !fits(first, is_signed)) &&
                   fits(halves_of(narrower, operand(sum, 1)), is_signed);
  Halves base = halves_of(narrower, operand(sum, place));
  Halves step = doubles ? base : halves_of(narrower, operand(sum, !place));
  if (!fits(base, is_signed) || !(step.is_zext || step.is_sext))
    return (Escape){0};
  LLVMIntPredicate onward = is_signed ? LLVMIntSLT : LLVMIntULT;
  LLVMValueRef negative = build_is_negative(unit, step);
  LLVMValueRef seems_negative =
      build_icmp(unit, opcode == LLVMSub ? swapped_predicate(onward) : onward,
                 halves_of(narrower, sum).low, base.low);
  return (Escape){build_op(unit, LLVMXor, seems_negative, negative),
                  build_op(unit, LLVMXor, negative, truth(unit, opcode == LLVMSub))};
}

static Escape escape_of(Narrower *narrower, LLVMValueRef value, bool is_signed) {
  Unit *unit = narrower->unit;
  Halves halves = halves_of(narrower, value);
  if (fits(halves, is_signed))
    return (Escape){truth(unit, false), truth(unit, false)};
  if (fits(halves, !is_signed))
    return (Escape){build_icmp_to(unit, LLVMIntSLT, halves.low, 0), truth(unit, !is_signed)};
  return escape_of_sum(narrower, value, is_signed);
}

// The comparison's result, which is `otherwise` unless its left side escapes.
static LLVMValueRef build_escape(Unit *unit, LLVMIntPredicate predicate, Escape escape,
                                 LLVMValueRef otherwise) {
  if (escape.happens == truth(unit, false))
    return otherwise;
  LLVMIntPredicate order = unsigned_predicate(predicate);
  bool if_above = order == LLVMIntNE || order == LLVMIntUGT || order == LLVMIntUGE;
  LLVMValueRef result = truth(unit, if_above);
  if (!is_equality(predicate))
    result = build_op(unit, LLVMXor, escape.is_below, result);
  if (result == truth(unit, false))
    return build_op(unit, LLVMAnd, otherwise, LLVMBuildNot(unit->builder, escape.happens, ""));
  return result == truth(unit, true) ? build_op(unit, LLVMOr, otherwise, escape.happens)
                                     : build_select(unit, escape.happens, result, otherwise);
}

// For a right side that is a word of that sign.
static LLVMValueRef compare_with_word(Narrower *narrower, LLVMIntPredicate predicate,
                                      LLVMValueRef left, LLVMValueRef word, bool is_signed) {
  Unit *unit = narrower->unit;
  Escape escape = escape_of(narrower, left, is_signed);
  if (!escape.happens)
    return NULL;
  if (!is_signed_predicate(predicate)) // to which a negative number is a large one
    escape.is_below = truth(unit, false);
  return build_escape(unit, predicate, escape,
                      build_icmp(unit, is_signed ? predicate : unsigned_predicate(predicate),
                                 halves_of(narrower, left).low, word));
}

static LLVMValueRef narrow_ordered(Narrower *narrower, LLVMIntPredicate predicate,
                                   LLVMValueRef left, LLVMValueRef right) {
  Unit *unit = narrower->unit;
  Halves b = halves_of(narrower, right);
  LLVMValueRef result =
      b.is_zext ? compare_with_word(narrower, predicate, left, b.low, false) : NULL;
  if (result || !b.is_sext)
    return result;
  if (is_signed_predicate(predicate) || is_equality(predicate))
    return compare_with_word(narrower, predicate, left, b.low, true);
  // Compares an index with an int. Read as unsigned, a negative int is above every index.
  if (range_of(&narrower->ranges, left).least >= 0)
    result = compare_with_word(narrower, predicate, left, b.low, false);
  return result ? build_escape(unit, predicate,
                               (Escape){build_is_negative(unit, b), truth(unit, true)}, result)
                : NULL;
}

static LLVMValueRef narrow_comparison(Narrower *narrower, LLVMValueRef compare) {
  LLVMIntPredicate predicate = LLVMGetICmpPredicate(compare);
  LLVMValueRef left = operand(compare, 0), right = operand(compare, 1);
  Halves a = halves_of(narrower, left), b = halves_of(narrower, right);
  if (!b.low)
    return NULL;
  if (a.is_sext && b.is_sext)
    return build_icmp(narrower->unit, predicate, a.low, b.low);
  if (a.high && b.high)
    return build_icmp(narrower->unit, predicate, a.high, b.high);
  LLVMValueRef result = narrow_ordered(narrower, predicate, left, right);
  return result ? result : narrow_ordered(narrower, swapped_predicate(predicate), right, left);
}

// For an instruction that takes an i64 and gives something else.
static LLVMValueRef narrow_use(Narrower *narrower, LLVMValueRef instruction, LLVMOpcode opcode) {
  Unit *unit = narrower->unit;
  if (opcode != LLVMTrunc && opcode != LLVMICmp && opcode != LLVMUIToFP && opcode != LLVMSIToFP)
    return NULL;
  Halves a = halves_of(narrower, operand(instruction, 0));
  if (!a.low)
    return NULL;
  build_before(unit, instruction);
  if (opcode == LLVMICmp)
    return narrow_comparison(narrower, instruction);
  if (opcode != LLVMTrunc && !(opcode == LLVMSIToFP && a.is_sext)) {
    if (!a.is_zext)
      return NULL;
    opcode = LLVMUIToFP;
  }
  return LLVMBuildCast(unit->builder, opcode, a.low, LLVMTypeOf(instruction), "");
}

static bool narrow_switch(Narrower *narrower, LLVMValueRef branch) {
  Halves all = halves_of(narrower, operand(branch, 0));
  unsigned count = LLVMGetNumSuccessors(branch);
  for (unsigned i = 1; i < count; i++) {
    Halves label = halves_of(narrower, LLVMGetSwitchCaseValue(branch, i));
    all.is_zext &= label.is_zext;
    all.is_sext &= label.is_sext;
  }
  if (!all.is_zext && !all.is_sext)
    return false;
  for (unsigned i = 1; i < count; i++)
    LLVMSetSwitchCaseValue(branch, i, halves_of(narrower, LLVMGetSwitchCaseValue(branch, i)).low);
  LLVMSetOperand(branch, 0, all.low);
  return true;
}

static void add_wide_operands(Narrower *narrower, LLVMValueRef user) {
  for (unsigned i = 0, count = (unsigned)LLVMGetNumOperands(user); i < count; i++)
    if (LLVMTypeOf(operand(user, i)) == narrower->unit->i64)
      vec_push(&narrower->unit->scratch, &narrower->wide_uses, operand(user, i));
}

// The library's function for a 64-bit division by a variable; NULL for any other instruction.
static const char *long_division_of(const Unit *unit, LLVMValueRef instruction, LLVMOpcode opcode) {
  static const char *const entries[] = {[LLVMUDiv] = "__sprig_udiv_i64",
                                        [LLVMSDiv] = "__sprig_sdiv_i64",
                                        [LLVMURem] = "__sprig_urem_i64",
                                        [LLVMSRem] = "__sprig_srem_i64"};
  bool is_long = opcode < COUNT_OF(entries) && entries[opcode] &&
                 LLVMTypeOf(instruction) == unit->i64 && !LLVMIsConstant(operand(instruction, 1));
  return is_long ? entries[opcode] : NULL;
}

static void call_long_divisions(Unit *unit, LLVMValueRef function) {
  each_block(block, function)
    each_instruction_safe(at, block) {
      const char *entry = long_division_of(unit, at, LLVMGetInstructionOpcode(at));
      if (!entry)
        continue;
      build_before(unit, at);
      replace_instruction(
          at, build_named_call(unit, entry, unit->i64, ARGUMENTS(operand(at, 0), operand(at, 1))));
    }
}

static void visit(Narrower *narrower, LLVMValueRef instruction) {
  Arena *arena = &narrower->unit->scratch;
  LLVMOpcode opcode = LLVMGetInstructionOpcode(instruction);
  if (LLVMTypeOf(instruction) == narrower->unit->i64 &&
      (opcode == LLVMPHI || opcode == LLVMZExt || opcode == LLVMSExt ||
       is_operation(instruction))) {
    narrower->has_long_division |= long_division_of(narrower->unit, instruction, opcode) != NULL;
    ranges_visit(&narrower->ranges, instruction);
    Halves halves = narrow_value(narrower, instruction, opcode);
    if (!halves.low)
      return;
    Range range = range_of(&narrower->ranges, instruction);
    halves.is_zext = range_fits_word(range, false);
    halves.is_sext = range_fits_word(range, true);
    map_put(arena, &narrower->halves_of, instruction, arena_copy(arena, &halves, sizeof halves));
    return;
  }
  if (!narrower->halves_of.count || (opcode == LLVMSwitch && narrow_switch(narrower, instruction)))
    return;
  LLVMValueRef narrow = narrow_use(narrower, instruction, opcode);
  if (narrow) {
    vec_push(arena, &narrower->uses, instruction);
    vec_push(arena, &narrower->replacements, narrow);
  } else if (narrower->phis.count) {
    add_wide_operands(narrower, instruction);
  }
}

// The values that are computed in 64 bits whatever is replaced.
static Map find_wide_values(Narrower *narrower) {
  Map wide = {0};
  while (narrower->wide_uses.count) {
    LLVMValueRef value = vec_pop(&narrower->wide_uses);
    if (!LLVMIsAInstruction(value) || map_get_number(&wide, value))
      continue;
    map_put_number(&narrower->unit->scratch, &wide, value, true);
    add_wide_operands(narrower, value);
  }
  return wide;
}

// A loop that needs its 64-bit values anyway would otherwise compute their low words twice.
static void replace_uses(Narrower *narrower) {
  Map wide = find_wide_values(narrower);
  // Later ones first, since a replacement may be an earlier use itself.
  for (uint32_t i = narrower->uses.count; i--;) {
    LLVMValueRef use = narrower->uses.items[i], source = operand(use, 0);
    if (!map_get_number(&wide, source) || !halves_of(narrower, source).is_carried)
      replace_instruction(use, narrower->replacements.items[i]);
  }
}

static void delete_unused_arithmetic(const Cfg *cfg) {
  for (uint32_t block = cfg->count; block--;)
    for (LLVMValueRef next = LLVMGetLastInstruction(cfg->blocks[block]), at; (at = next);) {
      next = LLVMGetPreviousInstruction(at);
      if (!LLVMGetFirstUse(at) && (is_operation(at) || LLVMIsACastInst(at) || LLVMIsAICmpInst(at)))
        LLVMInstructionEraseFromParent(at);
    }
}

static PassStatus narrow(Unit *unit, LLVMValueRef function) {
  Narrower narrower = {.unit = unit, .ranges = {.unit = unit, .function = function}};
  const Cfg *cfg = cfg_of(unit, function);
  for (uint32_t block = 0; block < cfg->count; block++)
    each_instruction_safe(instruction, cfg->blocks[block])
      visit(&narrower, instruction);
  if (!narrower.halves_of.count && !narrower.has_long_division)
    return PASS_UNCHANGED;
  vec_each(phi, &narrower.phis)
    fill_phi(&narrower, *phi);
  replace_uses(&narrower);
  if (narrower.phis.count)
    delete_dead_code(unit, function);
  else
    delete_unused_arithmetic(cfg);
  if (narrower.has_long_division)
    call_long_divisions(unit, function);
  return PASS_CHANGED;
}

const Pass narrow_pass = {.name = "narrow", .keeps = ASPECT_BLOCKS, .on_function = narrow};
