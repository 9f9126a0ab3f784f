// Sends an access to the root that its pointer leads to. When there may be several:
//
//   switch (id) { case a's: access a; case b's: access b; default: access the last }
//
// If the pointer may be foreign, the last has a case too and the default traps.
#include "lowering/build/edit.h"
#include "lowering/build/flow.h"
#include "lowering/vulkan/pointers/address.h"
#include "lowering/vulkan/pointers/explain.h"
#include "utils/llvm/extras.h"

#include <llvm-c/DebugInfo.h>

RootList targets_of(Pointers *pointers, const Instance *instance, const Origins *origins,
                    unsigned spaces) {
  Roots *roots = &pointers->roots;
  // Not a join, which could still move a root to its pool.
  const Origins *sets[] = {origins,
                           has_origin(origins, ROOT_UNKNOWN) ? instance->kernel->escaped : NULL};
  RootList targets = {0};
  bool device = false;
  uint32_t list = ++roots->lists;
  for (size_t i = 0; i < COUNT_OF(sets); i++)
    each_origin(origin, sets[i]) {
      Root *root = holder_of(roots, origin->root);
      bool skipped = root->listed_in == list || (!roots->spaces_mix && !(root->spaces & spaces));
      root->listed_in = list;
      device |= !skipped && root == roots->device;
      if (!skipped && is_memory(root))
        vec_push(pointers->arena, &targets, root);
    }
  if (device)
    vec_push(pointers->arena, &targets, roots->device);
  return targets;
}

LLVMValueRef build_space_test(Pointers *pointers, const Instance *instance, const Origins *origins,
                              Location location, unsigned spaces) {
  LLVMBuilderRef builder = pointers->unit->builder;
  LLVMValueRef id = build_id(pointers, location);
  LLVMValueRef address = build_address(pointers, location);
  RootList targets = targets_of(pointers, instance, origins, ~0U);
  // The last target is the one without a test, so go backwards.
  LLVMValueRef null = LLVMConstNull(pointers->unit->i64), result = null;
  for (uint32_t i = targets.count; i--;) {
    Root *root = targets.items[i];
    LLVMValueRef answer = root->spaces & spaces ? address : null;
    if (i + 1 < targets.count) {
      LLVMValueRef is_this =
          LLVMBuildICmp(builder, LLVMIntEQ, id, build_id(pointers, (Location){.root = root}), "");
      answer = LLVMBuildSelect(builder, is_this, answer, result, "");
    }
    result = answer;
  }
  return result;
}

// vload states only the alignment of a lane, but its index is often a multiple of their number.
// The last vector of three may lack its padding, and so be no whole element.
static uint64_t stride_of(const Unit *unit, LLVMValueRef access, ScaledOffset offset) {
  LLVMTypeRef type = value_type(access);
  if (!offset.index || !is_vector(type) || lanes_of(type) == 3 ||
      LLVMGetAlignment(access) >= size_of(unit, type))
    return (uint64_t)offset.scale;
  return (uint64_t)offset.scale << llvm_known_trailing_zeros(unit->module, offset.index);
}

static uint32_t alignment_at(const Unit *unit, LLVMValueRef access, Location location) {
  enum { LARGEST = 32 }; // of a vector of four doubles
  uint32_t stated = (uint32_t)lowest_bit(LLVMGetAlignment(access) | LARGEST);
  if (location.address)
    return stated;
  uint32_t of_scale = (uint32_t)lowest_bit(stride_of(unit, access, location.offset) | LARGEST);
  uint32_t of_constant = (uint32_t)lowest_bit((uint64_t)location.offset.constant | LARGEST);
  if (of_constant < of_scale)
    return of_constant;
  return of_scale > stated ? of_scale : stated;
}

static void record(Pointers *pointers, Instance *instance, LLVMValueRef instruction,
                   Location location) {
  unsigned index = pointer_operand(instruction);
  LLVMSetOperand(instruction, index, LLVMGetPoison(LLVMTypeOf(LLVMGetOperand(instruction, index))));
  Access access = {instruction, instance, location,
                   .align = alignment_at(pointers->unit, instruction, location)};
  note_usage(pointers, &access);
  vec_push(pointers->arena, &pointers->accesses, access);
}

// Vulkan has no atomics on a work-item's own memory, which needs none.
static LLVMValueRef record_at_root(Pointers *pointers, Instance *instance, LLVMValueRef access,
                                   Location location) {
  bool updates = LLVMIsAAtomicRMWInst(access) || LLVMIsAAtomicCmpXchgInst(access);
  RootKind kind = location.root->kind;
  if (updates && kind == ROOT_TABLE) { // see may_write
    build_before(pointers->unit, access);
    LLVMValueRef load =
        LLVMBuildLoad2(pointers->unit->builder, LLVMTypeOf(access), LLVMGetOperand(access, 0), "");
    replace_instruction(access, load);
    record(pointers, instance, load, location);
    return load;
  }
  if (!updates || (kind != ROOT_STACK && kind != ROOT_PRIVATE)) {
    if (kind == ROOT_STACK || kind == ROOT_PRIVATE)
      drop_ordering(access);
    record(pointers, instance, access, location);
    return access;
  }
  // LLVM leaves a load, some arithmetic and a store between these two marks.
  build_before(pointers->unit, access);
  LLVMValueRef start = LLVMBuildFreeze(pointers->unit->builder, LLVMGetOperand(access, 1), "");
  build_before(pointers->unit, LLVMGetNextInstruction(access));
  LLVMValueRef end = LLVMBuildFreeze(pointers->unit->builder, access, "");
  llvm_make_non_atomic(access);
  for (LLVMValueRef at = start; at != end; at = LLVMGetNextInstruction(at))
    if (LLVMIsALoadInst(at) || LLVMIsAStoreInst(at))
      record(pointers, instance, at, location);
    else if (LLVMIsACallInst(at) && LLVMCanValueUseFastMathFlags(at))
      LLVMSetFastMathFlags(at, LLVMFastMathNoSignedZeros); // as in build_atomic_in_word
  LLVMValueRef result = LLVMGetOperand(end, 0);
  LLVMInstructionEraseFromParent(start);
  LLVMInstructionEraseFromParent(end);
  return result;
}

static LLVMValueRef replace_access(LLVMValueRef access, LLVMValueRef result) {
  if (result)
    replace_instruction(access, result);
  else
    LLVMInstructionEraseFromParent(access);
  return result;
}

// The own id of the target that `location` is in. Arguments that are one buffer have one id, so an
// access to either may go through the first.
static LLVMValueRef build_target_id(Pointers *pointers, Location location,
                                    const RootList *targets) {
  Unit *unit = pointers->unit;
  LLVMValueRef id = build_id(pointers, location), own = id;
  uint32_t identified = 0;
  vec_each(root, targets)
    identified += (*root)->is_identified;
  for (uint32_t i = targets->count; i--;) {
    Root *root = targets->items[i];
    if (!root->is_identified)
      continue;
    root->stands_in |= identified > 1;
    LLVMValueRef is_this = LLVMBuildICmp(unit->builder, LLVMIntEQ, id,
                                         build_id(pointers, (Location){.root = root}), "");
    own = LLVMBuildSelect(unit->builder, is_this, const_integer(unit->i32, root->id), own, "");
  }
  return own;
}

static void trap_by_default(Pointers *pointers, Instance *instance, LLVMValueRef access,
                            Location location, LLVMValueRef choice, LLVMValueRef phi) {
  Unit *unit = pointers->unit;
  LLVMBasicBlockRef tail = LLVMGetSuccessor(choice, 0);
  LLVMBasicBlockRef block = LLVMInsertBasicBlockInContext(unit->llvm, tail, "foreign");
  LLVMSetSuccessor(choice, 0, block);
  LLVMPositionBuilderAtEnd(unit->builder, block);
  if (unit->options->checks) {
    build_bad_pointer(pointers, instance, access, location);
    return;
  }
  build_intrinsic(unit, "llvm.trap", LLVMVoidTypeInContext(unit->llvm), NULL, 0);
  LLVMBuildBr(unit->builder, tail);
  if (phi)
    LLVMAddIncoming(phi, &(LLVMValueRef){LLVMGetPoison(LLVMTypeOf(phi))}, &block, 1);
}

// Gives `access` a block of its own, and before that a switch with an empty arm for each target.
static void open_branch(Pointers *pointers, Run *run, LLVMValueRef access, Location location,
                        const RootList *targets, bool is_checked) {
  Unit *unit = pointers->unit;
  run->join = LLVMGetInstructionParent(access);
  run->targets = *targets;
  LLVMValueRef jump = LLVMGetBasicBlockTerminator(llvm_split_block_before(access));
  LLVMPositionBuilderBefore(unit->builder, jump);
  run->choice =
      LLVMBuildSwitch(unit->builder, build_target_id(pointers, location, targets), run->join, 0);
  LLVMInstructionEraseFromParent(jump);
  vec_each(root, targets) {
    LLVMBasicBlockRef arm = LLVMInsertBasicBlockInContext(unit->llvm, run->join, "");
    if (*root == vec_last(targets) && !is_checked)
      LLVMSetSuccessor(run->choice, 0, arm);
    else
      LLVMAddCase(run->choice, const_integer(unit->i32, id_of(pointers, *root)), arm);
    LLVMPositionBuilderAtEnd(unit->builder, arm);
    LLVMBuildBr(unit->builder, run->join);
    vec_push(pointers->arena, &run->arms, arm);
  }
}

static LLVMValueRef branch_to_roots(Pointers *pointers, Instance *instance, LLVMValueRef access,
                                    Location location, const RootList *targets,
                                    Destination destination) {
  Unit *unit = pointers->unit;
  Run *run = &instance->run;
  bool is_checked = destination.is_checked;
  bool stands_alone = unit->options->checks || is_checked;
  if (stands_alone || !join_run(unit, run, access, location, targets)) {
    *run =
        stands_alone ? (Run){0} : start_run(access, has_origin(destination.origins, ROOT_UNKNOWN));
    open_branch(pointers, run, access, location, targets, is_checked);
  }
  LLVMPositionBuilder(unit->builder, run->join, after_phis(LLVMGetFirstInstruction(run->join)));
  LLVMValueRef phi =
      LLVMIsAStoreInst(access) ? NULL : LLVMBuildPhi(unit->builder, LLVMTypeOf(access), "");
  for (uint32_t i = 0; i < targets->count; i++) {
    LLVMBasicBlockRef arm = run->arms.items[i];
    build_before(unit, LLVMGetBasicBlockTerminator(arm));
    LLVMSetCurrentDebugLocation2(unit->builder, LLVMInstructionGetDebugLoc(access));
    Location within = location_within(pointers, location, targets->items[i]);
    LLVMValueRef copy = LLVMInstructionClone(access);
    LLVMInsertIntoBuilder(unit->builder, copy);
    LLVMValueRef result = record_at_root(pointers, instance, copy, within);
    if (phi)
      LLVMAddIncoming(phi, &result, &arm, 1);
  }
  if (is_checked)
    trap_by_default(pointers, instance, access, location, run->choice, phi);
  return replace_access(access, phi);
}

// What follows keeps an edge, since later stages expect every block to be reached.
static void fail_always(Pointers *pointers, Instance *instance, LLVMValueRef access,
                        Location location) {
  Unit *unit = pointers->unit;
  build_before(unit, access);
  branch_aside(unit, access, LLVMConstAllOnes(unit->i1));
  build_bad_pointer(pointers, instance, access, location);
}

static void drop_tables(RootList *targets) {
  uint32_t kept = 0;
  vec_each(root, targets)
    if ((*root)->kind != ROOT_TABLE)
      targets->items[kept++] = *root;
  targets->count = kept;
}

LLVMValueRef route_to_origins(Pointers *pointers, Instance *instance, LLVMValueRef access,
                              Location location, Destination destination) {
  RootList targets =
      targets_of(pointers, instance, destination.origins,
                 space_bits(space_of(LLVMGetOperand(access, pointer_operand(access)))));
  if (destination.writes)
    drop_tables(&targets);
  if (pointers->unit->options->checks) // any id that is no root's is a device address
    destination.is_checked = targets.count && vec_last(&targets)->kind != ROOT_DEVICE;
  if (targets.count > 1 && pointers->unit->options->report)
    explain_branch(pointers, access, &targets);
  if (targets.count > 1 || destination.is_checked)
    return branch_to_roots(pointers, instance, access, location, &targets, destination);
  if (!targets.count) { // it can only be null, so a defined program never makes the access
    if (pointers->unit->options->checks)
      fail_always(pointers, instance, access, location);
    return replace_access(access,
                          LLVMIsAStoreInst(access) ? NULL : LLVMGetPoison(LLVMTypeOf(access)));
  }
  build_before(pointers->unit, access);
  return record_at_root(pointers, instance, access,
                        location_within(pointers, location, targets.items[0]));
}

static LLVMValueRef route(Pointers *pointers, Instance *instance, LLVMValueRef access,
                          LLVMValueRef pointer, Location location) {
  bool writes = may_write(access);
  if (location.root && !(writes && location.root->kind == ROOT_TABLE))
    return record_at_root(pointers, instance, access, location);
  const Origins *origins = origins_of(pointers, instance, pointer);
  const Item *item = map_get(&instance->item_of, pointer);
  bool is_checked = item && item->is_checked;
  if (may_dispatch(pointers, origins, access))
    return replace_access(
        access, dispatch_access(pointers, instance->kernel, access, location, is_checked));
  return route_to_origins(pointers, instance, access, location,
                          (Destination){origins, writes, is_checked});
}

LLVMValueRef route_access(Pointers *pointers, Instance *instance, LLVMValueRef access,
                          LLVMValueRef pointer, Location location) {
  uint32_t first = pointers->accesses.count;
  const Origins *origins =
      pointers->unit->options->checks ? origins_of(pointers, instance, pointer) : NULL;
  LLVMValueRef result = route(pointers, instance, access, pointer, location);
  if (origins && !origins->rest && origins->root->pooled)
    for (uint32_t i = first; i < pointers->accesses.count; i++)
      pointers->accesses.items[i].member = origins->root;
  return result;
}
