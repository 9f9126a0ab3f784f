// Leaves only the atomic operations that core SPIR-V has. Any other becomes a loop that retries a
// compare-and-exchange on the word that holds the value, with the same scope and ordering:
//
//   seen = load atomic word
//   do { old = the value's bits in seen; seen, done = cmpxchg word, seen, seen with op(old) }
//   while (!done)
//
// Vulkan reads SequentiallyConsistent as AcquireRelease (Vulkan, "Memory Model"), which lets a load
// pass an earlier store. So there every seq_cst access both reads and writes: a store is an
// exchange, a load is an or with zero, and a cmpxchg that fails writes back what it found. Each
// then synchronises with the one before it on its location. That makes happens-before contain both
// program order and every location's order, and any total order that extends it is the one wanted.
#include "lowering/legalize/atomics.h"

#include "analysis/float_atomics.h"
#include "analysis/memory_model.h"
#include "lowering/build/flow.h"
#include "lowering/legalize/expand.h"

typedef struct Atomic {
  Unit *unit;
  LLVMValueRef old; // the instruction
  LLVMOpcode opcode;
  Place place;
  LLVMTypeRef type;        // of the value in memory
  LLVMValueRef given;      // the operand to store or combine; NULL for a load
  LLVMFastMathFlags flags; // of its arithmetic
} Atomic;

static LLVMValueRef build_wrapping(Unit *unit, LLVMValueRef old, LLVMValueRef bound, bool is_up) {
  LLVMValueRef zero = LLVMConstNull(LLVMTypeOf(old));
  LLVMValueRef next = build_op_by(unit, LLVMAdd, old, is_up ? 1 : -1);
  // Counting down from zero gives the largest number, which is not below any bound.
  return build_select(unit, build_icmp(unit, LLVMIntUGE, is_up ? old : next, bound),
                      is_up ? zero : bound, next);
}

static LLVMValueRef build_modified(Unit *unit, LLVMAtomicRMWBinOp op, LLVMValueRef old,
                                   LLVMValueRef given) {
  static const struct {
    LLVMOpcode opcode;
    const char *intrinsic;
  } simple[] = {
      [LLVMAtomicRMWBinOpAdd] = {.opcode = LLVMAdd},
      [LLVMAtomicRMWBinOpSub] = {.opcode = LLVMSub},
      [LLVMAtomicRMWBinOpAnd] = {.opcode = LLVMAnd},
      [LLVMAtomicRMWBinOpOr] = {.opcode = LLVMOr},
      [LLVMAtomicRMWBinOpXor] = {.opcode = LLVMXor},
      [LLVMAtomicRMWBinOpFAdd] = {.opcode = LLVMFAdd},
      [LLVMAtomicRMWBinOpFSub] = {.opcode = LLVMFSub},
      [LLVMAtomicRMWBinOpMax] = {.intrinsic = "llvm.smax"},
      [LLVMAtomicRMWBinOpMin] = {.intrinsic = "llvm.smin"},
      [LLVMAtomicRMWBinOpUMax] = {.intrinsic = "llvm.umax"},
      [LLVMAtomicRMWBinOpUMin] = {.intrinsic = "llvm.umin"},
      [LLVMAtomicRMWBinOpUSubSat] = {.intrinsic = "llvm.usub.sat"},
      [LLVMAtomicRMWBinOpFMax] = {.intrinsic = "llvm.maxnum"},
      [LLVMAtomicRMWBinOpFMin] = {.intrinsic = "llvm.minnum"},
      [LLVMAtomicRMWBinOpFMaximum] = {.intrinsic = "llvm.maximum"},
      [LLVMAtomicRMWBinOpFMinimum] = {.intrinsic = "llvm.minimum"},
  };
  switch ((unsigned)op) { // an older LLVM's enumeration lacks some of these
  case LLVMAtomicRMWBinOpXchg:
    return given;
  case LLVMAtomicRMWBinOpNand:
    return build_op_by(unit, LLVMXor, build_op(unit, LLVMAnd, old, given), -1);
  case LLVMAtomicRMWBinOpUIncWrap:
  case LLVMAtomicRMWBinOpUDecWrap:
    return build_wrapping(unit, old, given, op == LLVMAtomicRMWBinOpUIncWrap);
  case LLVMAtomicRMWBinOpUSubCond: {
    LLVMValueRef fits = build_icmp(unit, LLVMIntUGE, old, given);
    return build_select(unit, fits, build_op(unit, LLVMSub, old, given), old);
  }
  default:
    return simple[op].intrinsic ? build_binary(unit, simple[op].intrinsic, old, given)
                                : build_op(unit, simple[op].opcode, old, given);
  }
}

// What the operation leaves in memory that held `old`.
static LLVMValueRef build_new_value(const Atomic *atomic, LLVMValueRef old) {
  Unit *unit = atomic->unit;
  if (atomic->opcode == LLVMAtomicRMW) {
    LLVMValueRef value =
        build_modified(unit, LLVMGetAtomicRMWBinOp(atomic->old), old, atomic->given);
    if (atomic->flags)
      LLVMSetFastMathFlags(value, atomic->flags);
    return value;
  }
  if (atomic->opcode == LLVMStore)
    return atomic->given;
  return build_select(unit, build_icmp(unit, LLVMIntEQ, old, operand(atomic->old, 1)),
                      atomic->given, old);
}

static LLVMValueRef build_result(const Atomic *atomic, LLVMValueRef old) {
  if (atomic->opcode != LLVMAtomicCmpXchg)
    return old;
  return build_pair(atomic->unit, old,
                    build_icmp(atomic->unit, LLVMIntEQ, old, operand(atomic->old, 1)));
}

// No other work-item sees private memory, and SPIR-V's atomics do not reach it on Vulkan.
static LLVMValueRef expand_private(const Atomic *atomic) {
  LLVMValueRef old =
      atomic->opcode == LLVMStore ? NULL : build_load(atomic->unit, atomic->type, atomic->place);
  if (atomic->given)
    build_store(atomic->unit, build_new_value(atomic, old), atomic->place);
  return build_result(atomic, old);
}

// The i32 or i64 that holds the value, and where in it the value is.
typedef struct Word {
  Place place;
  LLVMTypeRef type, value_bits;
  LLVMValueRef shift;
} Word;

static Word word_of(const Atomic *atomic, unsigned width) {
  Unit *unit = atomic->unit;
  Word word = {atomic->place, width == 64 ? unit->i64 : unit->i32,
               LLVMIntTypeInContext(unit->llvm, width), NULL};
  word.shift = LLVMConstNull(word.type);
  if (word.place.alignment >= 4)
    return word;
  LLVMValueRef offset = build_op_by(unit, LLVMAnd, build_bits(unit, word.place.pointer), 3);
  word.place = place_at_index(unit, word.place, unit->i8, build_negation(unit, offset));
  word.place.alignment = 4;
  word.shift = build_op_by(unit, LLVMShl, build_resize(unit, offset, 32, false), 3);
  return word;
}

static LLVMValueRef build_value_in(const Atomic *atomic, const Word *word, LLVMValueRef bits) {
  Unit *unit = atomic->unit;
  bits = build_op(unit, LLVMLShr, bits, word->shift);
  bits = LLVMBuildTrunc(unit->builder, bits, word->value_bits, "");
  LLVMTypeRef lanes = integers_like(unit, width_of(unit, atomic->type), atomic->type);
  return build_from_bits(unit, LLVMBuildBitCast(unit->builder, bits, lanes, ""), atomic->type);
}

static LLVMValueRef build_word_with(Unit *unit, const Word *word, LLVMValueRef bits,
                                    LLVMValueRef value) {
  value = LLVMBuildBitCast(unit->builder, build_bits(unit, value), word->value_bits, "");
  value = build_op(unit, LLVMShl, LLVMBuildZExt(unit->builder, value, word->type, ""), word->shift);
  LLVMValueRef mask = const_low_bits(unit, word->type, width_of(unit, word->value_bits));
  mask = build_op_by(unit, LLVMXor, build_op(unit, LLVMShl, mask, word->shift), -1);
  return build_op(unit, LLVMOr, build_op(unit, LLVMAnd, bits, mask), value);
}

static LLVMValueRef build_word_load(const Atomic *atomic, const Word *word,
                                    LLVMAtomicOrdering ordering) {
  LLVMValueRef load = build_load(atomic->unit, word->type, word->place);
  LLVMSetOrdering(load, ordering);
  LLVMSetAtomicSyncScopeID(load, LLVMGetAtomicSyncScopeID(atomic->old));
  return load;
}

// An exchange that always succeeds stands for a cmpxchg's failure too, so it has both orderings.
static LLVMAtomicOrdering exchange_ordering(const Atomic *atomic) {
  if (atomic->opcode == LLVMAtomicCmpXchg)
    return strongest_order_of_compare(atomic->old);
  LLVMAtomicOrdering ordering = LLVMGetOrdering(atomic->old);
  return ordering == LLVMAtomicOrderingUnordered ? LLVMAtomicOrderingMonotonic : ordering;
}

static LLVMValueRef expand_to_loop(const Atomic *atomic, const Word *word) {
  Unit *unit = atomic->unit;
  LLVMValueRef first = build_word_load(atomic, word, LLVMAtomicOrderingMonotonic);
  Loop loop = open_loop(unit, atomic->old);
  LLVMValueRef seen = loop_variable(unit, &loop, first);
  LLVMValueRef old = build_value_in(atomic, word, seen);
  LLVMValueRef exchange = LLVMBuildAtomicCmpXchgSyncScope(
      unit->builder, word->place.pointer, seen,
      build_word_with(unit, word, seen, build_new_value(atomic, old)), exchange_ordering(atomic),
      LLVMAtomicOrderingMonotonic, LLVMGetAtomicSyncScopeID(atomic->old));
  LLVMSetVolatile(exchange, word->place.is_volatile);
  LLVMValueRef found = LLVMBuildExtractValue(unit->builder, exchange, 0, "");
  loop_while(unit, &loop, build_icmp(unit, LLVMIntNE, found, seen));
  loop_carry(unit, seen, found);
  close_loop(unit, &loop);
  return build_result(atomic, old);
}

// A store or an exchange of a whole word is the same operation on its bits. A load changes none.
static LLVMValueRef expand_on_bits(const Atomic *atomic, const Word *word) {
  LLVMValueRef bits = LLVMConstNull(word->type);
  if (atomic->given)
    bits = build_word_with(atomic->unit, word, bits, atomic->given);
  LLVMValueRef old = LLVMBuildAtomicRMWSyncScope(
      atomic->unit->builder, atomic->given ? LLVMAtomicRMWBinOpXchg : LLVMAtomicRMWBinOpOr,
      word->place.pointer, bits, exchange_ordering(atomic), LLVMGetAtomicSyncScopeID(atomic->old));
  LLVMSetVolatile(old, word->place.is_volatile);
  return atomic->opcode == LLVMStore ? NULL : build_value_in(atomic, word, old);
}

static LLVMValueRef expand_in_word(const Atomic *atomic, const Word *word) {
  LLVMValueRef old = atomic->old;
  bool replaces =
      atomic->opcode == LLVMStore ||
      (atomic->opcode == LLVMAtomicRMW && LLVMGetAtomicRMWBinOp(old) == LLVMAtomicRMWBinOpXchg);
  if (replaces && word->value_bits == word->type)
    return expand_on_bits(atomic, word);
  if (atomic->given)
    return expand_to_loop(atomic, word);
  if (must_also_write(atomic->unit, old))
    return expand_on_bits(atomic, word);
  return build_value_in(atomic, word, build_word_load(atomic, word, LLVMGetOrdering(old)));
}

static Atomic describe(Unit *unit, LLVMValueRef old) {
  Atomic atomic = {unit, old, LLVMGetInstructionOpcode(old), .place = place_of_access(old)};
  if (atomic.opcode != LLVMLoad)
    atomic.given =
        operand(old, atomic.opcode == LLVMStore ? 0 : (unsigned)LLVMGetNumOperands(old) - 1);
  atomic.type = LLVMTypeOf(atomic.given ? atomic.given : old);
  return atomic;
}

LLVMValueRef build_atomic_in_word(Unit *unit, LLVMValueRef atomic, LLVMValueRef word,
                                  LLVMValueRef shift) {
  Atomic part = describe(unit, atomic);
  // No later pass orders the zeros of a minimum or a maximum, nor would the device's instruction.
  if (is_float_update(atomic) && !is_float_sum(atomic))
    part.flags = LLVMFastMathNoSignedZeros;
  LLVMTypeRef type = LLVMTypeOf(shift);
  Word whole = {{word, size_of(unit, type), part.place.is_volatile},
                type,
                LLVMIntTypeInContext(unit->llvm, width_of(unit, part.type)),
                shift};
  return expand_in_word(&part, &whole);
}

static LLVMValueRef expand_atomic(Unit *unit, LLVMValueRef old) {
  if (LLVMIsAFenceInst(old)) {
    unit_error(unit, old, "internal error: the sequential-fences pass has not run");
    return NULL;
  }
  Atomic atomic = describe(unit, old);
  if (is_private_pointer(unit, atomic.place.pointer))
    return expand_private(&atomic);

  uint64_t width = LLVMSizeOfTypeInBits(unit->layout, atomic.type);
  if (width > 64 || 8 * atomic.place.alignment < width) {
    unit_error(unit, old, "%s is not supported: SPIR-V has no such operation",
               width > 64 ? "an atomic access of more than 64 bits" : "a misaligned atomic access");
    return NULL;
  }
  Word word = word_of(&atomic, (unsigned)width);
  return expand_in_word(&atomic, &word);
}

EXPANSION_PASS(atomics_pass, "atomics", NEED_ATOMICS, expand_atomic);
