// QUIRK_IDLE_WORK_ITEMS. The driver pads each row of a work-group to its vector width, and runs
// loops for the padding too. Loads give these idle work-items zero, so they may never leave a loop;
// and once they have used up the driver's 65,535 iterations, every later loop stops after one. So a
// kernel with two loops starts:
//
//   if (size.x % 16 != 0 && this work-item is idle) return;
//
// No real work-item returns there, and for the usual sizes any driver folds the test away.
#include "analysis/call_tree.h"
#include "analysis/cfg.h"
#include "analysis/reach.h"
#include "lowering/build/values.h"
#include "lowering/build/variables.h"
#include "lowering/quirks/passes.h"
#include "lowering/quirks/shortcut.h"
#include "utils/llvm/extras.h"

enum { WIDEST_VECTOR = 16, ENOUGH_LOOPS = 2 };

static uint64_t count_back_edges(Unit *unit, LLVMValueRef function) {
  const Cfg *cfg = cfg_of(unit, function);
  uint64_t count = 0;
  for (uint32_t block = 0; block < cfg->count; block++) {
    Nodes successors = graph_targets(&cfg->successors, block);
    vec_each(successor, &successors)
      count += *successor <= block;
  }
  return count;
}

// Each function's loops, with those of its callees, counted at least as far as ENOUGH_LOOPS.
static Map count_loops(Unit *unit) {
  Map loops = {0};
  vec_each(function, &call_tree_of(unit)->functions) {
    uint64_t count = map_get_number(&loops, *function) + count_back_edges(unit, *function);
    count = count < ENOUGH_LOOPS ? count : ENOUGH_LOOPS;
    map_put_number(&unit->scratch, &loops, *function, count);
    each_use(use, *function)
      map_entry(&unit->scratch, &loops, (uintptr_t)function_of(LLVMGetUser(use)))->number += count;
  }
  return loops;
}

static void find_local_memory(Reach *reach, LLVMValueRef global, void *unused) {
  (void)unused;
  if (space_of(global) == SPACE_LOCAL)
    add_reached_fact(reach, true, NULL);
}

// An idle work-item's id is out of range, except that the driver takes it to be 0 in a row of one.
// An atomic gives it zero in any row, but needs a word of local memory, which a kernel that has its
// own may have used up.
static LLVMValueRef build_is_real(Unit *unit, bool uses_local_memory, LLVMValueRef width) {
  if (uses_local_memory)
    return build_icmp(unit, LLVMIntULT, read_builtin_dimension(unit, "LocalInvocationId", 0),
                      width);
  LLVMValueRef word = add_internal_variable(unit, unit->i32, SPACE_LOCAL, "present", NULL);
  LLVMValueRef one = const_integer(unit->i32, 1);
  LLVMValueRef old = NULL;
  for (int i = 0; i < 2; i++)
    old = LLVMBuildAtomicRMW(unit->builder, LLVMAtomicRMWBinOpXchg, word, one,
                             LLVMAtomicOrderingMonotonic, false);
  return build_icmp(unit, LLVMIntEQ, old, one);
}

static void add_guard(Unit *unit, const KernelInterface *kernel, LLVMValueRef function,
                      bool uses_local_memory) {
  LLVMBuilderRef builder = unit->builder;
  LLVMValueRef first = build_after_allocas(unit, function);
  LLVMValueRef width = unit->records.interface.fixed_group_size
                           ? const_integer(unit->i32, kernel->required_size[0])
                           : build_spec_constant(unit, unit->records.interface.first_spec_id, 1);
  LLVMValueRef is_padded =
      build_icmp(unit, LLVMIntNE, build_op_by(unit, LLVMAnd, width, WIDEST_VECTOR - 1),
                 LLVMConstNull(unit->i32));
  if (LLVMIsNull(is_padded))
    return;
  LLVMValueRef is_needed = build_needs_workaround(unit, SHORTCUT_IDLE_WORK_ITEMS);
  if (is_needed)
    is_padded = build_op(unit, LLVMAnd, is_padded, is_needed);
  LLVMBasicBlockRef entry = llvm_split_block_before(first);
  LLVMBasicBlockRef body = LLVMGetInstructionParent(first);
  LLVMBasicBlockRef test = LLVMInsertBasicBlockInContext(unit->llvm, body, "test");
  LLVMBasicBlockRef idle = LLVMInsertBasicBlockInContext(unit->llvm, body, "idle");
  LLVMInstructionEraseFromParent(LLVMGetBasicBlockTerminator(entry));
  LLVMPositionBuilderAtEnd(builder, entry);
  LLVMBuildCondBr(builder, is_padded, test, body);
  LLVMPositionBuilderAtEnd(builder, test);
  LLVMBuildCondBr(builder, build_is_real(unit, uses_local_memory, width), body, idle);
  LLVMPositionBuilderAtEnd(builder, idle);
  LLVMBuildRetVoid(builder);
}

static PassStatus guard_kernels(Unit *unit) {
  if (!target_has_quirk(&unit->target, QUIRK_IDLE_WORK_ITEMS))
    return PASS_UNCHANGED;
  Map loops = count_loops(unit);
  const Reach *local_memory = NULL;
  vec_each(kernel, &unit->records.interface.kernels) {
    LLVMValueRef function = LLVMGetNamedFunction(unit->module, kernel->name);
    if (map_get_number(&loops, function) < ENOUGH_LOOPS)
      continue;
    if (!local_memory)
      local_memory = gather_facts(unit, &unit->scratch, find_local_memory, NULL);
    add_guard(unit, kernel, function, facts_from(local_memory, &unit->scratch, function).count);
  }
  return changed_if(local_memory != NULL);
}

const Pass idle_lanes_pass = {.name = "idle-lanes", .on_module = guard_kernels};
