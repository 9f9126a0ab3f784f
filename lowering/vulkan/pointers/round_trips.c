// A pointer that is made from the address of another keeps its root:
//
//   inttoptr(ptrtoint p + n)  ->  getelementptr i8, p, n
//
// Clang passes every pointer argument of a CUDA or HIP kernel through an integer.
#include "lowering/build/edit.h"
#include "lowering/vulkan/pointers/pointers.h"
#include "utils/llvm/extras.h"

enum { MOST_STEPS = 8, MOST_TERMS = 48 }; // these keep the work linear
enum { SMALL = 0xFFF };                   // bytes, which cannot reach the id in an address

// The arithmetic between a ptrtoint and an inttoptr, with the last step first.
typedef struct Trip {
  LLVMValueRef start; // the ptrtoint
  struct Step {
    LLVMValueRef instruction, number; // the number is the operand that is not the address
  } steps[MOST_STEPS];
  uint32_t count;
  bool goes_far;
} Trip;

static bool reads_launch_value(const Unit *unit, LLVMValueRef load) {
  LLVMValueRef pointer = LLVMGetOperand(load, 0);
  // Where there are device addresses, a scalar argument may be one.
  return space_of(pointer) == SPACE_INPUT ||
         (space_of(pointer) >= SPACE_STORAGE_BUFFER && !unit->options->physical_storage_buffers);
}

static bool only_computes(LLVMValueRef value) {
  return LLVMIsABinaryOperator(value) || LLVMIsACastInst(value) || LLVMIsAPHINode(value) ||
         LLVMIsASelectInst(value) || LLVMIsAFreezeInst(value) || LLVMIsAExtractElementInst(value) ||
         (LLVMIsACallInst(value) && LLVMIsDeclaration(LLVMGetCalledValue(value)));
}

// Whether a number owes nothing to any address. One that does may be the distance to another root.
static bool is_plain(const Unit *unit, LLVMValueRef number) {
  LLVMValueRef terms[MOST_TERMS] = {number};
  for (uint32_t i = 0, count = 1; i < count; i++) {
    LLVMValueRef term = terms[i];
    if (is_pointer(LLVMTypeOf(term)))
      return false;
    if (LLVMIsAConstant(term) || LLVMIsACmpInst(term) ||
        (LLVMIsALoadInst(term) && reads_launch_value(unit, term)))
      continue;
    if (!only_computes(term))
      return false;
    for (int j = LLVMGetNumOperands(term) - !!LLVMIsACallInst(term); j--;) {
      LLVMValueRef source = LLVMGetOperand(term, (unsigned)j);
      uint32_t at = 0;
      while (at < count && terms[at] != source)
        at++;
      if (at == MOST_TERMS)
        return false;
      terms[at] = source;
      count += at == count;
    }
  }
  return true;
}

static bool is_between(LLVMValueRef number, int64_t low, int64_t high) {
  return LLVMIsAConstantInt(number) && LLVMConstIntGetSExtValue(number) >= low &&
         LLVMConstIntGetSExtValue(number) <= high;
}

// Which operand is a number by which `step` moves the address in the other; -1 for neither.
static int number_operand(const Unit *unit, LLVMValueRef step) {
  LLVMOpcode opcode = LLVMGetInstructionOpcode(step);
  if (opcode == LLVMAnd) // rounds down
    return is_between(LLVMGetOperand(step, 1), ~SMALL, -1) ? 1 : -1;
  if (opcode != LLVMAdd && opcode != LLVMSub && !(opcode == LLVMOr && LLVMGetIsDisjoint(step)))
    return -1;
  if (is_plain(unit, LLVMGetOperand(step, 1)))
    return 1;
  return opcode != LLVMSub && is_plain(unit, LLVMGetOperand(step, 0)) ? 0 : -1;
}

static bool find_trip(const Unit *unit, LLVMValueRef integer, Trip *trip) {
  if (LLVMTypeOf(integer) != unit->size_type)
    return false;
  while (!LLVMIsAPtrToIntInst(integer)) {
    int index = LLVMIsABinaryOperator(integer) ? number_operand(unit, integer) : -1;
    if (index < 0 || trip->count == MOST_STEPS)
      return false;
    LLVMValueRef number = LLVMGetOperand(integer, (unsigned)index);
    trip->steps[trip->count++] = (struct Step){integer, number};
    trip->goes_far |= !is_between(number, ~SMALL, SMALL + 1);
    integer = LLVMGetOperand(integer, (unsigned)(1 - index));
  }
  trip->start = integer;
  return true;
}

// The builder makes a constant expression of a cast of a variable.
static LLVMValueRef build_cast(Unit *unit, LLVMValueRef pointer, LLVMTypeRef type) {
  LLVMValueRef cast = LLVMBuildPointerCast(unit->builder, pointer, type, "");
  if (LLVMIsAConstantExpr(cast)) {
    cast = llvm_expression_as_instruction(cast);
    LLVMInsertIntoBuilder(unit->builder, cast);
  }
  return cast;
}

static LLVMValueRef build_step(Unit *unit, LLVMValueRef pointer, struct Step step) {
  LLVMOpcode opcode = LLVMGetInstructionOpcode(step.instruction);
  LLVMValueRef bytes = step.number;
  if (opcode == LLVMAnd)
    bytes = LLVMBuildAnd(unit->builder, build_cast(unit, pointer, unit->size_type),
                         LLVMConstNot(bytes), "");
  if (opcode == LLVMAnd || opcode == LLVMSub)
    bytes = LLVMBuildNeg(unit->builder, bytes, "");
  return llvm_build_gep(unit->builder, unit->i8, pointer, ARGUMENTS(bytes));
}

static void erase_if_unused(LLVMValueRef instruction) {
  if (!LLVMGetFirstUse(instruction))
    LLVMInstructionEraseFromParent(instruction);
}

static bool shorten(Unit *unit, LLVMValueRef end) {
  Trip trip = {0};
  // An offset has 32 bits, so it would lose a tag in the upper ones, which other uses could see.
  if (!find_trip(unit, LLVMGetOperand(end, 0), &trip) ||
      (trip.goes_far && !is_only_followed(&unit->scratch, end)))
    return false;
  LLVMValueRef pointer = LLVMGetOperand(trip.start, 0);
  if (LLVMIsNull(pointer) || LLVMIsUndef(pointer)) // then the numbers are the address
    return false;
  build_before(unit, end);
  for (uint32_t i = trip.count; i--;)
    pointer = build_step(unit, pointer, trip.steps[i]);
  LLVMReplaceAllUsesWith(end, build_cast(unit, pointer, LLVMTypeOf(end)));
  LLVMInstructionEraseFromParent(end);
  for (uint32_t i = 0; i < trip.count; i++)
    erase_if_unused(trip.steps[i].instruction);
  erase_if_unused(trip.start);
  return true;
}

bool shorten_round_trips(Unit *unit, const Items *items) {
  bool changed = false;
  vec_each(item, items)
    if (item->opcode == LLVMIntToPtr)
      changed |= shorten(unit, item->value);
  return changed;
}
