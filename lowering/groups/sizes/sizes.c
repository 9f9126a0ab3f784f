// Emulates the sub-group size that a kernel requires, unless the device is known to have it. The
// kernel then requires of the device only what the emulation needs.
#include "analysis/builtin_operands.h"
#include "analysis/call_tree.h"
#include "analysis/kernel_modes.h"
#include "analysis/loops.h"
#include "analysis/matrices.h"
#include "analysis/origin.h"
#include "analysis/reach.h"
#include "analysis/uniformity/uniformity.h"
#include "lowering/build/prune.h"
#include "lowering/groups/passes.h"
#include "lowering/groups/sizes/emulation.h"
#include "lowering/rounds/rounds.h"
#include "utils/llvm/extras.h"

typedef Vec(Emulation) Emulations;

static void give_up(Emulation *e, LLVMValueRef where, const char *reason) {
  e->is_given_up = true;
  if (!e->is_optional)
    unit_error(e->unit, where, "%ssub-groups of %u cannot be emulated: %s",
               e->has_pairs ? "lanes may meet at different warp operations, but " : "", e->size,
               reason);
}

static bool device_has_size(const Target *target, uint32_t size) {
  return size >= target->min_sub_group_size && size <= target->max_sub_group_size;
}

static void choose_emulation(Unit *unit, LLVMValueRef kernel, bool has_pairs, Emulations *all) {
  const Target *target = &unit->target;
  KernelSize required = kernel_modes_of(unit, kernel).sizes[SUB_GROUP_SIZE];
  uint32_t size = required.count ? required.values[0] : 0;
  if (!size || (device_has_size(target, size) && !has_pairs))
    return;
  // An OpenCL driver can be asked for a size, but no API promises that sub-groups are runs of ids.
  bool has_warps = llvm_get_metadata(kernel, WARPS_METADATA);
  if (target->api != API_VULKAN && !has_warps)
    return;
  Emulation e = {unit, kernel, size, .is_optional = !target->min_sub_group_size && !has_warps,
                 .has_pairs = has_pairs};
  if (is_power_of_two(size) && size <= MOST_LANES)
    vec_push(&unit->scratch, all, e);
  else if (!e.is_optional)
    unit_error(unit, kernel, "on Vulkan a sub-group's size is a power of two up to %d, and not %u",
               MOST_LANES, size);
}

static bool is_sub_group_call(Unit *unit, LLVMValueRef call) {
  return LLVMIsACallInst(call) && concerns_sub_groups(call, callee_of_call(unit, call));
}

static bool needs_real_sub_groups(Unit *unit, LLVMValueRef instruction) {
  return is_matrix(LLVMTypeOf(instruction)) || (is_sub_group_call(unit, instruction) &&
                                                !has_emulation(callee_of_call(unit, instruction)));
}

typedef struct GroupWork {
  const Map *inlined, *waiting;
} GroupWork;

// Which size a call through a pointer works with, or whom it waits for, would not be known.
static void find_obstacle(Reach *reach, LLVMValueRef function, void *context) {
  const GroupWork *work = context;
  bool is_inlined = map_get_number(work->inlined, function);
  if ((is_inlined || map_get_number(work->waiting, function)) &&
      (llvm_has_address_taken(function) ||
       (is_inlined && LLVMIsFunctionVarArg(LLVMGlobalGetValueType(function)))))
    add_reached_fact(reach, (uintptr_t)function, function);
}

static void check_calls(Emulation *e, const Reach *obstacles) {
  Facts found = facts_from(obstacles, &e->unit->scratch, e->kernel);
  vec_each(function, &found)
    if (function->detail != e->kernel) {
      give_up(e, function->detail,
              "this function works with its group, and is variadic or has its address taken");
      return;
    }
}

// A function may serve kernels of several sizes, so each kernel takes its own copy.
static void gather(Emulation *e, const Map *inlined) {
  Unit *unit = e->unit;
  if (!inline_callees(unit, e->kernel, inlined))
    give_up(e, e->kernel,
            arena_printf(&unit->scratch,
                         "the calls that lead to their builtins are recursive, or come to more "
                         "than %d instructions",
                         MOST_INLINED));
  analysis_invalidate(unit, e->kernel, ASPECT_NONE);
  delete_unreachable_blocks(unit, e->kernel);
  llvm_promote_allocas(e->kernel); // what is in memory is taken to vary
}

static bool holds_operation(Unit *unit, LLVMBasicBlockRef block) {
  each_instruction(call, block)
    if (is_sub_group_call(unit, call) && callee_of_call(unit, call)->form != FORM_WORK_ITEM)
      return true;
  return false;
}

// Exchanges need no schedule if the whole work-group comes to each of them.
static void plan_exchanges(Emulation *e, bool may_trap) {
  Unit *unit = e->unit;
  const Cfg *cfg = cfg_of(unit, e->kernel);
  const FunctionUniformity *uniformity = uniformity_of(unit, e->kernel);
  for (uint32_t block = 0; block < cfg->count; block++) {
    if (!holds_operation(unit, cfg->blocks[block]))
      continue;
    // Partners must pause alike within their operations, wherever those are.
    Variance variance = e->has_pairs ? VARIES : uniformity->blocks[block].variance;
    e->is_scheduled |= may_trap || variance != SAME_IN_WORK_GROUP;
    if (variance == VARIES)
      map_put_number(&unit->scratch, &e->divergent, cfg->blocks[block], true);
  }
  if (e->divergent.count && loops_of(unit, e->kernel)->irreducible)
    give_up(e, e->kernel,
            "their work-items may part ways, and a loop with several entries does not say where "
            "they meet again");
}

static bool has_divergent_barrier(const Emulation *e) {
  Unit *unit = e->unit;
  const Cfg *cfg = cfg_of(unit, e->kernel);
  const Divergence *blocks = uniformity_of(unit, e->kernel)->blocks;
  for (uint32_t block = 0; block < cfg->count; block++)
    each_instruction(call, cfg->blocks[block])
      if (blocks[block].variance && is_sub_group_barrier(unit, call))
        return true;
  return false;
}

// Rows that are no multiple of the device's size may leave gaps in its sub-groups. And lavapipe
// 26.2 takes a sub-group's barrier for the work-group's, so all must reach it.
static bool fits_clusters(const Emulation *e) {
  uint32_t least = e->unit->target.min_sub_group_size;
  KernelSize group = kernel_modes_of(e->unit, e->kernel).sizes[GROUP_SIZE];
  if (!least || e->has_pairs || e->unit->target.api != API_VULKAN)
    return false;
  bool has_ragged_rows =
      group.count && group.values[0] % least && (group.values[1] > 1 || group.values[2] > 1);
  return e->size < least && !has_ragged_rows && !has_divergent_barrier(e);
}

static void choose_carriage(Emulation *e, bool may_trap) {
  e->carriage = fits_clusters(e) ? &cluster_carriage : &memory_carriage;
  if (e->carriage == &memory_carriage)
    plan_exchanges(e, may_trap);
}

static void restate_size(const Emulation *e) {
  Unit *unit = e->unit;
  const char *kind = kernel_modes_of(unit, e->kernel).sizes[SUB_GROUP_SIZE].attribute;
  LLVMGlobalEraseMetadata(e->kernel, LLVMGetMDKindIDInContext(unit->llvm, kind, strlen(kind)));
  if (e->carriage == &cluster_carriage)
    state_size(unit, e->kernel, SUB_GROUP_SIZE, &unit->target.min_sub_group_size);
  else
    unit->records.has_spanning_sub_groups = true;
}

static void rewrite_call(Emulation *e, LLVMValueRef call) {
  Unit *unit = e->unit;
  const Callee *callee = callee_of_call(unit, call);
  e->rest = call;
  build_before(unit, call);
  if (!is_barrier(callee)) {
    LLVMValueRef result = emulate_builtin(e, callee);
    if (result)
      replace_instruction(call, result);
  } else if (e->carriage == &memory_carriage && !e->is_scheduled) {
    build_widest_barrier(unit, (Values){&call, 1, 1});
    LLVMInstructionEraseFromParent(call);
  }
}

static void rewrite_kernel(Emulation *e) {
  Unit *unit = e->unit;
  restate_size(e);
  Values calls = {0};
  each_block(block, e->kernel)
    each_instruction(call, block)
      if (is_sub_group_call(unit, call))
        vec_push(&unit->scratch, &calls, call);
  if (!calls.count)
    return;
  build_after_allocas(unit, e->kernel);
  locate_work_item(e);
  record_members(e);
  vec_each(call, &calls)
    rewrite_call(e, *call);
  if (e->is_scheduled && !unit->error)
    schedule_sub_groups(e);
}

static Map functions_that_wait(Unit *unit) {
  Values barriers = {0};
  each_function(function, unit->module)
    if (LLVMIsDeclaration(function) && is_barrier(callee_of(unit, function)))
      vec_push(&unit->scratch, &barriers, function);
  return with_callers(&unit->scratch, barriers);
}

// Each step is done for all kernels before the next, so that the module is analysed once.
static PassStatus emulate_sizes(Unit *unit) {
  if (unit->target.api != API_VULKAN && !is_foreign_module(unit))
    return PASS_UNCHANGED;
  Emulations all = {0};
  Map paired = functions_with_pairs(unit, device_has_size(&unit->target, WORD_BITS));
  each_function(function, unit->module)
    if (!LLVMIsDeclaration(function) && is_chosen_kernel(unit, function))
      choose_emulation(unit, function, map_get_number(&paired, function), &all);
  if (!all.count)
    return changed_if(remove_members_marks(unit));
  Map inlined = functions_reaching(unit, is_sub_group_call), waiting = functions_that_wait(unit);
  Map unfit = functions_reaching(unit, needs_real_sub_groups);
  const Reach *obstacles =
      gather_facts(unit, &unit->scratch, find_obstacle, &(GroupWork){&inlined, &waiting});
  vec_each(e, &all) {
    check_calls(e, obstacles);
    if (map_get_number(&unfit, e->kernel))
      give_up(e, e->kernel, "it has a cooperative matrix, or a builtin that needs real ones");
  }
  vec_each(e, &all)
    if (!unit->error && !e->is_given_up)
      gather(e, &inlined);
  if (unit->error)
    return PASS_FAILED;
  analysis_invalidate(unit, NULL, ASPECT_NONE);
  bool may_trap = module_may_trap(unit);
  vec_each(e, &all) {
    e->waiting = &waiting;
    if (!e->is_given_up)
      choose_carriage(e, may_trap);
  }
  vec_each(e, &all)
    if (!e->is_given_up)
      rewrite_kernel(e);
  remove_members_marks(unit);
  analysis_invalidate(unit, NULL, ASPECT_NONE);
  delete_unreached_globals(unit);
  return PASS_CHANGED;
}

const Pass sub_group_sizes_pass = {.name = "sub-group-sizes", .on_module = emulate_sizes};
