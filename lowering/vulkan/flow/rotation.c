#include "lowering/vulkan/flow/rotation.h"

#include "analysis/conditions.h"
#include "analysis/ranges.h"
#include "lowering/build/values.h"
#include "utils/llvm/enumerators.h"
#include "utils/llvm/extras.h"

// These bound the work for each loop.
enum {
  MOST_WAYS_IN = 32, // to an exit block, whose phis are rebuilt
  MOST_STEPS = 32,   // up the tree of dominators or of loops
};

static LLVMValueRef branch_of(LLVMBasicBlockRef block) {
  return LLVMIsABranchInst(LLVMGetBasicBlockTerminator(block));
}

static bool is_fork(LLVMBasicBlockRef block) {
  return branch_of(block) && LLVMIsConditional(branch_of(block));
}

static bool goes_to(LLVMBasicBlockRef fork, bool condition, LLVMBasicBlockRef block) {
  return LLVMGetSuccessor(branch_of(fork), !condition) == block;
}

LLVMValueRef incoming_from(LLVMValueRef phi, LLVMBasicBlockRef from) {
  unsigned i = 0;
  while (LLVMGetIncomingBlock(phi, i) != from)
    i++;
  return LLVMGetIncomingValue(phi, i);
}

// Comparing tests.

static Test test_of(LLVMValueRef compare, bool holds) {
  LLVMIntPredicate predicate = LLVMGetICmpPredicate(compare);
  return (Test){holds ? predicate : inverse_predicate(predicate), operand(compare, 0),
                operand(compare, 1)};
}

static Test swapped(Test test) {
  return (Test){swapped_predicate(test.predicate), test.right, test.left};
}

// One spelling for the ways in which LLVM writes a test: any constant is on the right, an order
// with it is strict, and `!= 0` is `> 0`.
static Test canonical(Unit *unit, Test test) {
  if (LLVMIsAConstantInt(test.left))
    test = swapped(test);
  if (!LLVMIsAConstantInt(test.right))
    return test;
  if (test.predicate == LLVMIntNE && LLVMIsNull(test.right))
    return (Test){LLVMIntUGT, test.left, test.right};
  LLVMIntPredicate order = unsigned_predicate(test.predicate);
  LLVMTypeRef type = LLVMTypeOf(test.right);
  bool is_signed = is_signed_predicate(test.predicate);
  if (order == LLVMIntULE && test.right != const_largest(unit, type, is_signed))
    return (Test){is_signed ? LLVMIntSLT : LLVMIntULT, test.left,
                  LLVMConstAdd(test.right, const_integer(type, 1))};
  if (order == LLVMIntUGE && test.right != const_smallest(unit, type, is_signed))
    return (Test){is_signed ? LLVMIntSGT : LLVMIntUGT, test.left,
                  LLVMConstSub(test.right, const_integer(type, 1))};
  return test;
}

static bool is_same_test(Unit *unit, Test a, Test b) {
  a = canonical(unit, a);
  b = canonical(unit, b);
  if (a.left != b.left)
    b = swapped(b);
  return a.predicate == b.predicate && a.left == b.left && a.right == b.right;
}

// The loop's test.

// The constant that `next` adds to `phi`, or NULL.
static LLVMValueRef step_of(LLVMValueRef phi, LLVMValueRef next) {
  bool adds = LLVMIsABinaryOperator(next) && LLVMGetInstructionOpcode(next) == LLVMAdd &&
              operand(next, 0) == phi;
  return adds ? LLVMIsAConstantInt(operand(next, 1)) : NULL;
}

// LLVM writes `i + 1 != 8` as `i != 7`.
static Test in_terms_of_next(const Rotated *loop, Test test) {
  if (!is_equality(test.predicate) || !LLVMIsAConstantInt(test.right) ||
      !LLVMIsAPHINode(test.left) || LLVMGetInstructionParent(test.left) != loop->top)
    return test;
  LLVMValueRef next = incoming_from(test.left, loop->latch);
  LLVMValueRef step = step_of(test.left, next);
  return step ? (Test){test.predicate, next, LLVMConstAdd(test.right, step)} : test;
}

static bool find_test(Rotated *loop) {
  LLVMValueRef compare = LLVMIsAICmpInst(LLVMGetCondition(branch_of(loop->latch)));
  if (!compare)
    return false;
  for (LLVMValueRef phi = LLVMGetFirstInstruction(loop->top); LLVMIsAPHINode(phi);
       phi = LLVMGetNextInstruction(phi))
    map_put(&loop->unit->scratch, &loop->phi_of, incoming_from(phi, loop->latch), phi);
  Test test = in_terms_of_next(loop, test_of(compare, goes_to(loop->latch, true, loop->top)));
  if (!map_get(&loop->phi_of, test.left))
    test = swapped(test);
  loop->test = (Test){test.predicate, map_get(&loop->phi_of, test.left), test.right};
  return loop->test.left && is_integer(LLVMTypeOf(test.left));
}

static bool holds_by_constants(const Rotated *loop) {
  Test test = loop->test;
  LLVMValueRef start = incoming_from(test.left, loop->entry);
  return LLVMIsAConstantInt(start) && LLVMIsAConstantInt(test.right) &&
         !LLVMIsNull(build_icmp(loop->unit, test.predicate, start, test.right));
}

// Whether `condition`, when it goes that way, is the loop's test at its start. A counter that takes
// single steps from short of its limit is short of it until the two are equal, so `!=` may become
// the guard's order.
static bool match_test(Rotated *loop, LLVMValueRef condition, bool holds) {
  if (!LLVMIsAICmpInst(condition))
    return false;
  Test *test = &loop->test;
  LLVMValueRef step = step_of(test->left, incoming_from(test->left, loop->latch));
  bool rises = step == const_integer(LLVMTypeOf(test->left), 1);
  bool falls = step == const_integer(LLVMTypeOf(test->left), -1);
  const LLVMIntPredicate choices[] = {test->predicate, rises ? LLVMIntSLT : LLVMIntSGT,
                                      rises ? LLVMIntULT : LLVMIntUGT};
  size_t count = test->predicate == LLVMIntNE && (rises || falls) ? COUNT_OF(choices) : 1;
  LLVMValueRef start = incoming_from(test->left, loop->entry);
  for (size_t i = 0; i < count; i++)
    if (is_same_test(loop->unit, test_of(condition, holds),
                     (Test){choices[i], start, test->right})) {
      test->predicate = choices[i];
      return true;
    }
  return false;
}

// The branch before the loop.

// What LLVM has moved out of the loop will run even when the body does not.
static bool is_harmless(LLVMValueRef instruction) {
  LLVMOpcode opcode = LLVMGetInstructionOpcode(instruction);
  if (opcode == LLVMSDiv || opcode == LLVMUDiv || opcode == LLVMSRem || opcode == LLVMURem)
    return false;
  return LLVMIsABinaryOperator(instruction) || LLVMIsACastInst(instruction) ||
         LLVMIsACmpInst(instruction) || is_integer_extremum(instruction) || opcode == LLVMSelect ||
         opcode == LLVMFNeg || opcode == LLVMFreeze || opcode == LLVMExtractElement ||
         opcode == LLVMInsertElement || opcode == LLVMShuffleVector || opcode == LLVMBr;
}

static bool can_always_enter(const Rotated *loop, LLVMBasicBlockRef fork) {
  if (fork != loop->entry)
    each_instruction(instruction, loop->entry)
      if (!is_harmless(instruction))
        return false;
  return true;
}

// The block that decides whether the loop is entered, or NULL.
static LLVMBasicBlockRef fork_before(const Rotated *loop) {
  if (is_fork(loop->entry))
    return loop->entry;
  LLVMUseRef way_in = LLVMGetFirstUse(LLVMBasicBlockAsValue(loop->entry));
  LLVMValueRef branch =
      way_in && !LLVMGetNextUse(way_in) ? LLVMIsABranchInst(LLVMGetUser(way_in)) : NULL;
  return branch && LLVMIsConditional(branch) ? LLVMGetInstructionParent(branch) : NULL;
}

// Whether the loop is entered only if its test holds. Also finds whether that branch is a guard.
static bool holds_by_branch(Rotated *loop) {
  LLVMBasicBlockRef fork = fork_before(loop);
  if (!fork)
    return false;
  bool enters_if = goes_to(fork, true, fork == loop->entry ? loop->top : loop->entry);
  LLVMValueRef condition = LLVMGetCondition(branch_of(fork)), parts[2] = {condition};
  split_condition(condition, enters_if, parts);
  bool is_first = match_test(loop, parts[0], enters_if);
  if (!is_first && !match_test(loop, parts[1], enters_if))
    return false;
  // The second part of a select cannot stand alone, since it may be poison.
  if (goes_to(fork, !enters_if, loop->exit) && can_always_enter(loop, fork) &&
      !(is_first && LLVMIsASelectInst(condition))) {
    loop->guard = fork;
    loop->also = parts[is_first];
  }
  return true;
}

// What is used after the loop.

// May say no of a block that lies many loops deeper.
static bool is_inside(const Rotated *loop, LLVMBasicBlockRef block) {
  uint32_t number = cfg_number(loop->cfg, block);
  uint32_t around = number == NO_BLOCK ? NO_BLOCK : loop->loops->innermost[number];
  for (unsigned i = 0; i < MOST_STEPS && around != NO_BLOCK && around > loop->header; i++)
    around = loop->loops->outer[around];
  return around == loop->header;
}

// Whether every way to `block` leaves the loop at its latch.
static bool follows_exit(const Rotated *loop, LLVMBasicBlockRef block) {
  uint32_t exit = cfg_number(loop->cfg, loop->exit), later = cfg_number(loop->cfg, block);
  return exit != NO_BLOCK && later != NO_BLOCK && dominates(loop->tree, exit, later) &&
         !LLVMGetNextUse(LLVMGetFirstUse(LLVMBasicBlockAsValue(loop->exit)));
}

static bool find_escapes_of(Rotated *loop, LLVMValueRef value) {
  LLVMTypeRef type = LLVMTypeOf(value);
  for (LLVMUseRef use = LLVMGetFirstUse(value); use; use = LLVMGetNextUse(use)) {
    if (is_inside(loop, llvm_block_of_use(use)))
      continue;
    if (is_pointer(type) || is_aggregate(type) || !follows_exit(loop, llvm_block_of_use(use)))
      return false;
    vec_push(&loop->unit->scratch, &loop->escapes, use);
  }
  return true;
}

// False if a phi cannot stand in for one. They come from the blocks that dominate the latch.
static bool find_escapes(Rotated *loop) {
  uint32_t block = cfg_number(loop->cfg, loop->latch);
  if (loop->loops->innermost[block] != loop->header || is_inside(loop, loop->exit))
    return false;
  for (unsigned i = 0; i < MOST_STEPS; i++, block = loop->tree->parent[block]) {
    each_instruction(instruction, loop->cfg->blocks[block])
      if (!find_escapes_of(loop, instruction))
        return false;
    if (block == loop->header)
      return true;
  }
  return false;
}

bool find_rotated(Rotated *loop) {
  Nodes from = graph_targets(&loop->cfg->predecessors, loop->header);
  loop->top = loop->cfg->blocks[loop->header];
  loop->latch = loop->cfg->blocks[vec_last(&from)];
  LLVMValueRef phi = LLVMIsAPHINode(LLVMGetFirstInstruction(loop->top));
  if (!phi || LLVMCountIncoming(phi) != 2 || !is_fork(loop->latch))
    return false;
  // The way in is read from the phi, since it may be the new header of an earlier loop.
  loop->entry = LLVMGetIncomingBlock(phi, LLVMGetIncomingBlock(phi, 0) == loop->latch);
  loop->exit = LLVMGetSuccessor(branch_of(loop->latch), goes_to(loop->latch, true, loop->top));
  LLVMValueRef result = LLVMIsAPHINode(LLVMGetFirstInstruction(loop->exit));
  if ((result && LLVMCountIncoming(result) > MOST_WAYS_IN) || !find_test(loop))
    return false;
  // A guard is a way to the exit round the loop, so with one nothing escapes but through phis.
  return (holds_by_branch(loop) || holds_by_constants(loop)) && (loop->guard || find_escapes(loop));
}
