// QUIRK_LOOP_RESULTS. When work-items leave a loop in different iterations, the driver goes on
// computing the loop's values for those that have left, and only phis keep theirs. A phi at the
// merge block does not help by itself: with one operand, the driver removes it. So such a loop gets
// a second exit, first thing in its header, which is never taken but which the driver cannot fold.
//
//     header:  never = phi [0, entry], [never + never, latch]
//              br (never != 0), merge, body
//     merge:   result = phi [value, exit], [anything, header]
#include "lowering/quirks/loop_results.h"

#include "lowering/build/edit.h"
#include "lowering/quirks/shortcut.h"
#include "lowering/vulkan/flow/repair.h"
#include "utils/llvm/extras.h"

enum { MAX_CONDITION_SIZE = 48 }; // a larger exit condition counts as divergent

typedef struct Loop {
  const Arrangement *arrangement;
  const Routing *routing;
  const Map *places; // block -> its index in the layout
  const Placed *header;
  uint32_t first, end; // the indices of its header and of its merge block
} Loop;

typedef Vec(LLVMUseRef) Uses;

static uint32_t place_of(const Loop *loop, LLVMBasicBlockRef block) {
  return (uint32_t)map_get_number(loop->places, block);
}

static bool holds(const Loop *loop, uint32_t place) {
  return place >= loop->first && place < loop->end;
}

static uint32_t source_of(const Loop *loop, uint32_t link) {
  return loop->routing->links.items[link].from;
}

// Whether all work-items leave together. A short look at one condition settles counted loops, at
// far less cost than analysis/uniformity/, which reads the whole module.

// A phi that counts the iterations of this loop, or of one around it.
static bool is_iteration_phi(const Loop *loop, LLVMValueRef phi) {
  uint32_t place = place_of(loop, LLVMGetInstructionParent(phi));
  uint32_t merge = loop->arrangement->layout.items[place].loop_merge;
  return LLVMCountIncoming(phi) == 2 && merge != NO_BLOCK && place <= loop->first &&
         loop->arrangement->places[merge] >= loop->end;
}

static bool is_private(LLVMValueRef pointer) {
  return space_of(pointer) == SPACE_FUNCTION || space_of(pointer) == SPACE_PRIVATE;
}

static bool is_uniform_if_operands_are(const Loop *loop, LLVMValueRef value) {
  if (LLVMIsAGlobalVariable(value) && space_of(value) == SPACE_INPUT)
    return strstr(name_of(value), "Workgroup");
  if (LLVMIsAFunction(value))
    return LLVMGetIntrinsicID(value) || starts_with(name_of(value), "__spirv_SpecConstant");
  if (LLVMIsAPHINode(value))
    return is_iteration_phi(loop, value);
  if (LLVMIsALoadInst(value))
    return !is_private(LLVMGetOperand(value, 0));
  return !LLVMIsAArgument(value) && !LLVMIsAAtomicRMWInst(value) &&
         !LLVMIsAAtomicCmpXchgInst(value);
}

static bool is_uniform(const Loop *loop, LLVMValueRef condition) {
  LLVMValueRef slice[MAX_CONDITION_SIZE] = {condition};
  unsigned count = 1;
  for (unsigned done = 0; done < count; done++) {
    LLVMValueRef value = slice[done];
    if (!is_uniform_if_operands_are(loop, value))
      return false;
    for (int i = 0; LLVMIsAInstruction(value) && i < LLVMGetNumOperands(value); i++) {
      unsigned at = 0;
      while (at < count && slice[at] != LLVMGetOperand(value, i))
        at++;
      if (at == MAX_CONDITION_SIZE)
        return false;
      slice[at] = LLVMGetOperand(value, i);
      count += at == count;
    }
  }
  return true;
}

// There is one break, which every iteration passes, and its condition is uniform.
static bool breaks_uniformly(const Loop *loop) {
  const Graph *incoming = &loop->routing->incoming;
  Nodes arrivals = graph_targets(incoming, loop->header->loop_merge);
  uint32_t exit = NO_BLOCK;
  vec_each(link, &arrivals) {
    if (!holds(loop, loop->arrangement->places[source_of(loop, *link)]))
      continue;
    if (exit != NO_BLOCK)
      return false;
    exit = source_of(loop, *link);
  }
  if (exit == NO_BLOCK)
    return true;
  Nodes continues = graph_targets(incoming, loop->header->continue_target);
  LLVMValueRef branch = LLVMGetBasicBlockTerminator(loop->routing->nodes.items[exit].block);
  bool is_always_passed = exit == loop->header->node || exit == loop->header->continue_target ||
                          (continues.count == 1 && source_of(loop, continues.items[0]) == exit);
  return is_always_passed && LLVMIsConditional(branch) &&
         is_uniform(loop, LLVMGetCondition(branch));
}

// What leaves the loop.

static LLVMBasicBlockRef block_at(const Loop *loop, uint32_t place) {
  return loop->arrangement->tops[loop->arrangement->layout.items[place].node];
}

#define each_block_of(block, loop)                                                                 \
  for (LLVMBasicBlockRef block = block_at(loop, (loop)->first);                                    \
       block != block_at(loop, (loop)->end); block = LLVMGetNextBasicBlock(block))

static bool returns_a_value(const Loop *loop) {
  each_block_of(block, loop) {
    LLVMValueRef terminator = LLVMGetBasicBlockTerminator(block);
    if (LLVMIsAReturnInst(terminator) && LLVMGetNumOperands(terminator))
      return true;
  }
  return false;
}

// The driver turns variables into values, also those that a callee sets.
static bool may_set_variable(LLVMValueRef instruction) {
  if (LLVMIsACallInst(instruction))
    return !LLVMIsDeclaration(LLVMGetCalledValue(instruction));
  return LLVMIsAStoreInst(instruction) && is_private(LLVMGetOperand(instruction, 1));
}

static Uses uses_outside(const Loop *loop, LLVMValueRef instruction) {
  Uses uses = {0};
  LLVMBasicBlockRef home = LLVMGetInstructionParent(instruction);
  each_use(use, instruction) {
    LLVMBasicBlockRef block = llvm_block_of_use(use);
    if (block != home && !holds(loop, place_of(loop, block)))
      vec_push(loop->routing->arena, &uses, use);
  }
  return uses;
}

static bool has_results(const Loop *loop) {
  if (LLVMIsAPHINode(LLVMGetFirstInstruction(block_at(loop, loop->end))))
    return true;
  each_block_of(block, loop)
    each_instruction(instruction, block)
      if (may_set_variable(instruction) || uses_outside(loop, instruction).count)
        return true;
  return false;
}

// The second exit.

static LLVMValueRef start_phi(const Loop *loop, uint32_t place, LLVMTypeRef type) {
  LLVMBuilderRef builder = loop->routing->unit->builder;
  LLVMPositionBuilderBefore(builder, LLVMGetFirstInstruction(block_at(loop, place)));
  return LLVMBuildPhi(builder, type, "");
}

static void fill_phi(const Loop *loop, LLVMValueRef phi, uint32_t node, LLVMValueRef from_inside,
                     LLVMValueRef from_outside) {
  Nodes links = graph_targets(&loop->routing->incoming, node);
  vec_each(link, &links) {
    uint32_t source = source_of(loop, *link);
    bool is_inside = holds(loop, loop->arrangement->places[source]);
    LLVMAddIncoming(phi, is_inside ? &from_inside : &from_outside,
                    &loop->routing->nodes.items[source].block, 1);
  }
}

static LLVMValueRef carry_in_slot(const Loop *loop, LLVMValueRef value) {
  LLVMBuilderRef builder = loop->routing->unit->builder;
  LLVMValueRef slot = add_alloca(loop->routing->unit, loop->routing->function, LLVMTypeOf(value));
  LLVMPositionBuilderBefore(builder, LLVMGetBasicBlockTerminator(LLVMGetInstructionParent(value)));
  LLVMBuildStore(builder, value, slot);
  LLVMPositionBuilderBefore(builder,
                            after_phis(LLVMGetFirstInstruction(block_at(loop, loop->end))));
  return LLVMBuildLoad2(builder, LLVMTypeOf(value), slot, "");
}

static void route_through_merge(const Loop *loop, LLVMValueRef value) {
  Uses uses = uses_outside(loop, value);
  if (!uses.count)
    return;
  uint32_t merge = loop->header->loop_merge;
  bool affordable =
      graph_targets(&loop->routing->incoming, merge).count <= phi_entry_allowance(uses.count);
  LLVMValueRef result =
      affordable ? start_phi(loop, loop->end, LLVMTypeOf(value)) : carry_in_slot(loop, value);
  vec_each(use, &uses)
    llvm_set_use(*use, result);
  if (affordable)
    fill_phi(loop, result, merge, value, result);
}

static void add_exit(const Loop *loop) {
  Unit *unit = loop->routing->unit;
  LLVMBasicBlockRef top = block_at(loop, loop->first), merge = block_at(loop, loop->end);
  LLVMValueRef zero = LLVMConstNull(unit->i32);
  LLVMValueRef never = start_phi(loop, loop->first, unit->i32);
  LLVMInstructionEraseFromParent(LLVMGetBasicBlockTerminator(top));
  LLVMPositionBuilderAtEnd(unit->builder, top);
  fill_phi(loop, never, loop->header->node, LLVMBuildAdd(unit->builder, never, never, ""), zero);
  LLVMValueRef leaves = build_icmp(unit, LLVMIntNE, never, zero);
  LLVMValueRef is_needed = build_needs_workaround(unit, SHORTCUT_LOOP_RESULTS);
  LLVMBuildCondBr(unit->builder, is_needed ? build_op(unit, LLVMAnd, is_needed, leaves) : leaves,
                  merge, LLVMGetNextBasicBlock(top));
  for (LLVMValueRef phi = LLVMGetFirstInstruction(merge); LLVMIsAPHINode(phi);
       phi = LLVMGetNextInstruction(phi))
    LLVMAddIncoming(phi, (LLVMValueRef[]){LLVMGetPoison(LLVMTypeOf(phi))}, &top, 1);
}

static void record_place(const Arrangement *arrangement, Map *places, uint32_t node) {
  const Routing *routing = arrangement->routing;
  map_put_number(routing->arena, places, arrangement->tops[node], arrangement->places[node]);
  map_put_number(routing->arena, places, routing->nodes.items[node].block,
                 arrangement->places[node]);
}

// From the last loop back: inner ones come before outer ones, and a header that is also a merge
// block gets its own exit while its edges are still those of the routing.
bool latch_loop_results(const Arrangement *arrangement) {
  const Routing *routing = arrangement->routing;
  Map places = {0};
  bool changed = false;
  for (uint32_t place = arrangement->layout.count; place-- > 0;) {
    const Placed *header = &arrangement->layout.items[place];
    if (header->loop_merge == NO_BLOCK)
      continue;
    if (!places.count)
      for (uint32_t node = 0; node < routing->nodes.count; node++)
        record_place(arrangement, &places, node);
    Loop loop = {arrangement, routing, &places,
                 header,      place,   arrangement->places[header->loop_merge]};
    if (!returns_a_value(&loop) && (breaks_uniformly(&loop) || !has_results(&loop)))
      continue;
    LLVMSetCurrentDebugLocation2(routing->unit->builder, NULL);
    split_header(arrangement, header->node);
    record_place(arrangement, &places, header->node);
    each_block_of(block, &loop)
      each_instruction(instruction, block)
        route_through_merge(&loop, instruction);
    add_exit(&loop);
    changed = true;
  }
  return changed;
}
