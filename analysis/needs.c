// The scan visits every instruction of every function, so its common path is kept to an opcode,
// a type looked up in a small cache, and the kind of each operand.
#include "analysis/needs.h"

#include "analysis/callee.h"
#include "analysis/intrinsics.h"
#include "analysis/memory_model.h"
#include "utils/llvm/enumerators.h"

enum { RECENT_TYPES = 16 };

typedef struct Scan {
  Unit *unit;
  LLVMTypeRef types[RECENT_TYPES];
  Need needs[RECENT_TYPES];
  LLVMTypeRef accessed; // last, with its natural alignment
  unsigned alignment;
} Scan;

static Need needs_of_type(Scan *scan, LLVMTypeRef type) {
  unsigned slot = (uintptr_t)type / 8 % RECENT_TYPES;
  if (scan->types[slot] != type) {
    scan->types[slot] = type;
    scan->needs[slot] = type_needs(scan->unit, type);
  }
  return scan->needs[slot];
}

static bool has_operands(LLVMValueKind kind) {
  return kind == LLVMConstantArrayValueKind || kind == LLVMConstantStructValueKind ||
         kind == LLVMConstantVectorValueKind;
}

bool is_computed_constant(LLVMValueRef value) {
  LLVMValueKind kind = LLVMGetValueKind(value);
  if (!has_operands(kind))
    return kind == LLVMConstantExprValueKind;
  Arena arena = {0};
  Values stack = {0};
  Map seen = {0};
  vec_push(&arena, &stack, value);
  bool computed = false;
  while (stack.count && !computed) {
    LLVMValueRef top = vec_pop(&stack);
    computed = LLVMIsAConstantExpr(top) || LLVMIsAGlobalValue(top);
    if (has_operands(LLVMGetValueKind(top)) && !map_entry(&arena, &seen, (uintptr_t)top)->number++)
      for (int i = 0; i < LLVMGetNumOperands(top); i++)
        vec_push(&arena, &stack, LLVMGetOperand(top, (unsigned)i));
  }
  arena_free(&arena);
  return computed;
}

static Need operand_needs(Scan *scan, LLVMValueRef operand) {
  Need needs = needs_of_type(scan, LLVMTypeOf(operand));
  LLVMValueKind kind = LLVMGetValueKind(operand);
  if (kind == LLVMInstructionValueKind)
    return needs;
  if (kind == LLVMBlockAddressValueKind || kind == LLVMConstantPtrAuthValueKind ||
      kind == LLVMGlobalIFuncValueKind)
    return NEED_REFUSAL;
  if ((kind == LLVMConstantExprValueKind || has_operands(kind)) && is_computed_constant(operand))
    needs |= NEED_CONSTANT_EXPRESSIONS;
  return needs;
}

static LLVMTypeRef operand_type(LLVMValueRef instruction, unsigned index) {
  return LLVMTypeOf(LLVMGetOperand(instruction, index));
}

static bool is_boolean(const Unit *unit, LLVMTypeRef type) { return scalar_of(type) == unit->i1; }

static Need family_of(Intrinsic intrinsic) {
#define CASE(name) case INTRINSIC_##name:
  // clang-format off
  switch (intrinsic) {
  IGNORED_INTRINSICS(CASE)
  HINT_INTRINSICS(CASE) return NEED_HINTS;
  VARIADIC_INTRINSICS(CASE) return NEED_VARIADICS;
  MEMORY_INTRINSICS(CASE) return NEED_MEMORY_INTRINSICS;
  MASKED_INTRINSICS(CASE) return NEED_MASKED_INTRINSICS;
  MATRIX_INTRINSICS(CASE) return NEED_MATRIX_INTRINSICS;
  REDUCTION_INTRINSICS(CASE) return NEED_REDUCTIONS;
  LANE_INTRINSICS(CASE) return NEED_LANE_INTRINSICS;
  FLOAT_INTRINSICS(CASE) return NEED_FLOAT_INTRINSICS;
  INTEGER_INTRINSICS(CASE) return NEED_INTEGER_INTRINSICS;
  BIT_INTRINSICS(CASE) return NEED_BIT_INTRINSICS;
  CASE(PREDICATED) CASE(CONSTRAINED) return NEED_PLAIN_OPERATIONS;
  default: return NEED_REFUSAL;
  }
  // clang-format on
#undef CASE
}

// An intrinsic that has an instruction stays, if at most its number of lanes is illegal.
static Need intrinsic_needs(Unit *unit, LLVMValueRef call, Intrinsic intrinsic, Need types) {
  if (intrinsic == INTRINSIC_trap) // it waits for lowering/legalize/traps
    return 0;
  SelectionKind kind = select_intrinsic(unit, call).kind;
  Need tolerated = kind == SELECT_DROP ? 0 : NEED_VECTORS;
  bool stays = kind != SELECT_NOTHING && !(types & ILLEGAL_TYPE & ~tolerated) &&
               !is_boolean(unit, LLVMTypeOf(call)) &&
               (kind != SELECT_COPY || operand_type(call, 2) != unit->i1);
  return stays ? 0 : family_of(intrinsic);
}

static Need call_needs(Unit *unit, LLVMValueRef call, Need types) {
  LLVMValueRef callee = LLVMGetCalledValue(call);
  if (LLVMIsAInlineAsm(callee)) { // any that says something is left to emission
    size_t length;
    LLVMGetInlineAsmAsmString(callee, &length);
    return length ? 0 : NEED_HINTS;
  }
  if (!LLVMIsAFunction(callee))
    return NEED_INDIRECT_CALLS;
  Intrinsic intrinsic = intrinsic_of(call);
  if (intrinsic != INTRINSIC_NONE)
    return intrinsic_needs(unit, call, intrinsic, types);
  return LLVMGetCalledFunctionType(call) == LLVMGlobalGetValueType(callee) ? 0
                                                                           : NEED_MISMATCHED_CALLS;
}

// Otherwise a double is loaded, stored and exchanged as its bits.
static bool moves_doubles_atomically(const Target *target) {
  return target->float_atomics && !target_has_quirk(target, QUIRK_DOUBLE_EXCHANGE);
}

static bool has_atomic_opcode(const Unit *unit, LLVMValueRef instruction, LLVMTypeRef type) {
  LLVMTypeKind kind = LLVMGetTypeKind(type);
  if (type != unit->i32 && type != unit->i64 && kind != LLVMFloatTypeKind &&
      kind != LLVMDoubleTypeKind)
    return false;
  bool moves = kind != LLVMDoubleTypeKind || moves_doubles_atomically(&unit->target);
  if (!LLVMIsAAtomicRMWInst(instruction))
    return moves;
  SpvOp op = atomic_update_op(unit, instruction);
  return op != SpvOpNop && (op != SpvOpAtomicExchange || moves);
}

bool must_also_write(const Unit *unit, LLVMValueRef atomic) {
  bool reads_constant =
      LLVMIsALoadInst(atomic) && space_of(LLVMGetOperand(atomic, 0)) == SPACE_CONSTANT;
  return !LLVMIsAAtomicRMWInst(atomic) && !reads_constant && lacks_sequential_order(unit, atomic);
}

static Need atomic_needs(const Unit *unit, LLVMValueRef instruction, LLVMTypeRef type) {
  LLVMValueRef pointer = LLVMGetOperand(instruction, LLVMIsAStoreInst(instruction) ? 1 : 0);
  bool is_private = is_private_pointer(unit, pointer);
  bool stays = has_atomic_opcode(unit, instruction, type) && !must_also_write(unit, instruction);
  return stays && !is_private ? 0 : NEED_ATOMICS;
}

// LLVM packs a vector's lanes bit against bit, so only lanes of whole bytes have addresses.
static bool has_packed_lanes(LLVMTypeRef type) {
  if (!is_vector(type) || !is_integer(scalar_of(type)))
    return false;
  unsigned width = LLVMGetIntTypeWidth(scalar_of(type));
  return width % 8 || (width < 64 && !is_power_of_two(width));
}

unsigned natural_alignment(const Unit *unit, LLVMTypeRef type) {
  return is_aggregate(type) ? LLVMABIAlignmentOfType(unit->layout, type)
                            : (unsigned)size_of(unit, type);
}

// Handles have no size of their own.
static Need alignment_needs(Scan *scan, LLVMValueRef access, LLVMTypeRef type) {
  if (!scan->unit->target.physical)
    return 0;
  if (scan->accessed != type)
    scan->alignment =
        LLVMGetTypeKind(type) == LLVMTargetExtTypeKind ? 0 : natural_alignment(scan->unit, type);
  scan->accessed = type;
  return LLVMGetAlignment(access) < scan->alignment ? NEED_UNALIGNED_ACCESSES : 0;
}

static Need access_needs(Scan *scan, LLVMValueRef access, LLVMTypeRef type) {
  if (LLVMGetOrdering(access) != LLVMAtomicOrderingNotAtomic)
    return atomic_needs(scan->unit, access, type);
  if (!(needs_of_type(scan, type) & NEED_STORAGE))
    return alignment_needs(scan, access, type);
  if (is_aggregate(type))
    return NEED_AGGREGATE_ACCESSES;
  if (has_packed_lanes(type))
    return NEED_BITCASTS;
  return type == scan->unit->i1 ? NEED_BOOLEANS : 0;
}

bool has_specialized_length(Unit *unit, LLVMValueRef alloca) {
  LLVMValueRef count = LLVMIsACallInst(LLVMGetOperand(alloca, 0));
  return count && unit->target.physical && callee_of_call(unit, count)->form == FORM_SPEC_CONSTANT;
}

static Need alloca_needs(Scan *scan, LLVMValueRef alloca) {
  LLVMValueRef count = LLVMGetOperand(alloca, 0);
  LLVMBasicBlockRef block = LLVMGetInstructionParent(alloca);
  bool is_plain = (count == LLVMConstInt(LLVMTypeOf(count), 1, false) ||
                   has_specialized_length(scan->unit, alloca)) &&
                  space_of(alloca) == SPACE_FUNCTION && !LLVMGetPreviousBasicBlock(block);
  return (is_plain ? 0 : NEED_ALLOCAS) |
         (needs_of_type(scan, LLVMGetAllocatedType(alloca)) & (NEED_STORAGE | NEED_REFUSAL));
}

static Need lane_index_needs(const Unit *unit, LLVMValueRef instruction, unsigned operand) {
  LLVMValueRef index = LLVMGetOperand(instruction, operand);
  if (LLVMTypeOf(index) == unit->i1)
    return NEED_BOOLEANS;
  bool is_outside = LLVMIsAConstantInt(index) &&
                    LLVMConstIntGetZExtValue(index) >= lanes_of(operand_type(instruction, 0));
  return is_outside ? NEED_PLAIN_OPERATIONS : 0;
}

// SPIR-V casts only to and from the generic space.
static Need cast_needs(LLVMValueRef cast) {
  unsigned from = LLVMGetPointerAddressSpace(operand_type(cast, 0));
  unsigned to = LLVMGetPointerAddressSpace(LLVMTypeOf(cast));
  bool is_flat = (from == SPACE_FUNCTION && to != SPACE_GENERIC) ||
                 (to == SPACE_FUNCTION && from != SPACE_GENERIC);
  return is_flat ? NEED_FLAT_POINTERS : 0;
}

static bool has_halves(LLVMTypeRef type) {
  return LLVMGetTypeKind(scalar_of(type)) == LLVMHalfTypeKind;
}

bool converts_by_lanes(const Unit *unit, LLVMValueRef cast) {
  return target_has_quirk(&unit->target, QUIRK_HALF_VECTOR_CONVERSIONS) &&
         is_vector(LLVMTypeOf(cast)) &&
         (has_halves(LLVMTypeOf(cast)) || has_halves(operand_type(cast, 0)));
}

static bool may_round_twice(const Unit *unit, LLVMValueRef cast) {
  return target_has_quirk(&unit->target, QUIRK_DOUBLE_TO_HALF) && has_halves(LLVMTypeOf(cast)) &&
         LLVMGetTypeKind(scalar_of(operand_type(cast, 0))) == LLVMDoubleTypeKind;
}

static bool has_boolean_operand(const Unit *unit, LLVMValueRef instruction) {
  for (int i = 0; i < LLVMGetNumOperands(instruction); i++)
    if (is_boolean(unit, operand_type(instruction, (unsigned)i)))
      return true;
  return false;
}

// What follows from the operation, given that `types`, those of its result and operands, are
// illegal or boolean.
static Need unusual_type_needs(Scan *scan, LLVMValueRef instruction, LLVMOpcode opcode,
                               Need types) {
  Unit *unit = scan->unit;
  LLVMTypeRef type = LLVMTypeOf(instruction);
  bool is_wide = types & NEED_WIDE_INTEGERS;
  switch (opcode) {
  case LLVMUDiv:
  case LLVMSDiv:
  case LLVMURem:
  case LLVMSRem:
    if (is_wide)
      return NEED_DIVISION;
    return is_boolean(unit, type) ? NEED_BOOLEANS : 0;
  case LLVMFPToUI:
  case LLVMFPToSI:
    if (is_wide)
      return NEED_CONVERSIONS;
    return is_boolean(unit, type) ? NEED_BOOLEANS : 0;
  case LLVMUIToFP:
  case LLVMSIToFP:
    return is_wide || types & NEED_BFLOAT ? NEED_CONVERSIONS : 0;
  case LLVMAdd:
  case LLVMSub:
  case LLVMMul:
  case LLVMShl:
  case LLVMLShr:
  case LLVMAShr:
  case LLVMPtrToInt:
    return is_boolean(unit, type) ? NEED_BOOLEANS : 0;
  case LLVMICmp:
    if (is_equality(LLVMGetICmpPredicate(instruction)))
      return 0;
    return is_boolean(unit, operand_type(instruction, 0)) ? NEED_BOOLEANS : 0;
  case LLVMIntToPtr:
  case LLVMSwitch:
  case LLVMGetElementPtr:
    return has_boolean_operand(unit, instruction) ? NEED_BOOLEANS : 0;
  case LLVMBitCast:
    if (lanes_of(type) != lanes_of(operand_type(instruction, 0)))
      return NEED_BITCASTS;
    return is_boolean(unit, type) ? NEED_BOOLEANS : 0;
  default:
    return 0;
  }
}

static Need operation_needs(Scan *scan, LLVMValueRef instruction, LLVMOpcode opcode, Need types) {
  Unit *unit = scan->unit;
  switch (opcode) {
  case LLVMCall:
    return call_needs(unit, instruction, types);
  case LLVMLoad:
    return access_needs(scan, instruction, LLVMTypeOf(instruction));
  case LLVMStore:
    return access_needs(scan, instruction, operand_type(instruction, 0));
  case LLVMAtomicRMW:
  case LLVMAtomicCmpXchg:
    return atomic_needs(unit, instruction, operand_type(instruction, 1));
  case LLVMFence:
    return lacks_sequential_order(unit, instruction) ? NEED_ATOMICS : 0;
  case LLVMAlloca:
    return alloca_needs(scan, instruction);
  case LLVMSelect:
    return is_aggregate(LLVMTypeOf(instruction)) ? NEED_AGGREGATE_ACCESSES : 0;
  case LLVMExtractElement:
    return lane_index_needs(unit, instruction, 1);
  case LLVMInsertElement:
    return lane_index_needs(unit, instruction, 2);
  case LLVMAddrSpaceCast:
    return cast_needs(instruction);
  case LLVMFRem: // it becomes the function fmod
    return has_halves(LLVMTypeOf(instruction)) && !has_half_functions(unit) ? NEED_FLOAT_INTRINSICS
                                                                            : 0;
  case LLVMSwitch:
    if (LLVMGetNumSuccessors(instruction) - 1 > MOST_CASES)
      return NEED_LONG_SWITCHES;
    break;
  case LLVMPtrToAddr:
    return NEED_PLAIN_OPERATIONS;
  case LLVMVAArg:
    return NEED_VARIADICS;
  case LLVMIndirectBr:
  case LLVMCallBr:
  case LLVMInvoke:
  case LLVMResume:
  case LLVMLandingPad:
  case LLVMCleanupRet:
  case LLVMCatchRet:
  case LLVMCatchPad:
  case LLVMCleanupPad:
  case LLVMCatchSwitch:
    return NEED_REFUSAL;
  case LLVMFPTrunc:
  case LLVMFPExt:
  case LLVMFPToUI:
  case LLVMFPToSI:
  case LLVMUIToFP:
  case LLVMSIToFP:
    if (converts_by_lanes(unit, instruction) || may_round_twice(unit, instruction))
      return NEED_CONVERSIONS;
    break;
  default:
    break;
  }
  return types ? unusual_type_needs(scan, instruction, opcode, types) : 0;
}

static Need scan_instruction(Scan *scan, LLVMValueRef instruction) {
  Need types = needs_of_type(scan, LLVMTypeOf(instruction));
  for (unsigned i = 0, count = (unsigned)LLVMGetNumOperands(instruction); i < count; i++)
    types |= operand_needs(scan, LLVMGetOperand(instruction, i));
  if (types & NEED_REFUSAL)
    return NEED_REFUSAL;
  return (types & ~NEED_STORAGE) |
         operation_needs(scan, instruction, LLVMGetInstructionOpcode(instruction), types);
}

Need instruction_needs(Unit *unit, LLVMValueRef instruction) {
  return scan_instruction(&(Scan){.unit = unit}, instruction);
}

static void note(Arena *arena, Needs *needs, Needy needy) {
  needs->all |= needy.needs;
  vec_push(arena, &needs->instructions, needy);
}

static void replace_list(Arena *arena, void *result, const void *instructions) {
  Needs *needs = result;
  needs->all = needs->instructions.count = 0;
  vec_each(needy, (const Needies *)instructions)
    note(arena, needs, *needy);
}

void update_needs(Unit *unit, LLVMValueRef function, const Needies *instructions) {
  analysis_update(unit, &needs_analysis, function, replace_list, instructions);
}

static void *compute(Unit *unit, Arena *arena, LLVMValueRef function) {
  Needs *needs = arena_new(arena, Needs);
  Scan scan = {.unit = unit};
  each_block(block, function)
    each_instruction(instruction, block) {
      Need found = scan_instruction(&scan, instruction);
      if (found)
        note(arena, needs, (Needy){instruction, found});
    }
  return needs;
}

// In the order of the bits.
static const char *const pass_names[] = {"refusals",
                                         "aggregates",
                                         "bfloat",
                                         "vectors",
                                         "wide-integers",
                                         "odd-integers",
                                         "storage",
                                         "aggregate-accesses",
                                         "allocas",
                                         "atomics",
                                         "bitcasts",
                                         "bit-intrinsics",
                                         "booleans",
                                         "constant-expressions",
                                         "conversions",
                                         "division",
                                         "flat-pointers",
                                         "float-intrinsics",
                                         "hints",
                                         "indirect-calls",
                                         "integer-intrinsics",
                                         "lane-intrinsics",
                                         "masked-intrinsics",
                                         "matrix-intrinsics",
                                         "memory-intrinsics",
                                         "mismatched-calls",
                                         "plain-operations",
                                         "reductions",
                                         "variadics",
                                         "long-switches",
                                         "unaligned-accesses"};
static_assert(COUNT_OF(pass_names) == NEED_COUNT, "each need has the name of its pass");

static void print(Unit *unit, const void *result, FILE *out) {
  (void)unit;
  const Needs *needs = result;
  for (unsigned bit = 0; bit < COUNT_OF(pass_names); bit++)
    if (needs->all >> bit & 1)
      fprintf(out, "  %s\n", pass_names[bit]);
}

const Analysis needs_analysis = {
    .name = "needs", .reads = ASPECT_NEEDS, .compute = compute, .print = print};
