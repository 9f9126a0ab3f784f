// QUIRK_IDLE_LOADS. The driver runs short branches, and the rest of a loop's last round, with every
// work-item switched off. It does not switch off a load whose device address is the same for them
// all, so `if (p) x = *p;` crashes on a null pointer. Such addresses therefore get a zero added
// that the driver takes to differ between work-items.
#include "lowering/build/edit.h"
#include "lowering/build/values.h"
#include "lowering/build/variables.h"
#include "lowering/quirks/passes.h"

// The product of two neighbours is even. A local id would not do: in a group of one it is constant.
static LLVMValueRef build_varying_zero(Unit *unit, LLVMValueRef function) {
  build_after_allocas(unit, function);
  LLVMValueRef lane = read_builtin(unit, "SubgroupLocalInvocationId", unit->i32);
  LLVMValueRef even = build_op(unit, LLVMMul, lane, build_op_by(unit, LLVMAdd, lane, 1));
  return LLVMBuildZExt(unit->builder, build_op_by(unit, LLVMAnd, even, 1), unit->i64, "");
}

// The inttoptr through which a load reaches a device address, or NULL.
static LLVMValueRef address_cast_of(LLVMValueRef instruction) {
  if (!LLVMIsALoadInst(instruction) || space_of(operand(instruction, 0)) != SPACE_GLOBAL)
    return NULL;
  LLVMValueRef pointer = operand(instruction, 0);
  while (LLVMIsAGetElementPtrInst(pointer))
    pointer = operand(pointer, 0);
  return LLVMIsAIntToPtrInst(pointer);
}

static PassStatus vary_addresses(Unit *unit, LLVMValueRef function) {
  if (!unit->options->physical_storage_buffers ||
      !target_has_quirk(&unit->target, QUIRK_IDLE_LOADS))
    return PASS_UNCHANGED;
  LLVMValueRef zero = NULL;
  Map varied = {0}; // several loads may share a cast
  each_block(block, function) {
    if (is_kernel(function) && block == LLVMGetEntryBasicBlock(function))
      continue;
    each_instruction(at, block) {
      LLVMValueRef cast = address_cast_of(at);
      if (!cast || map_entry(&unit->scratch, &varied, (uintptr_t)cast)->number++)
        continue;
      zero = zero ? zero : build_varying_zero(unit, function);
      build_before(unit, cast);
      LLVMSetOperand(cast, 0, build_op(unit, LLVMAdd, operand(cast, 0), zero));
    }
  }
  return changed_if(zero);
}

const Pass idle_loads_pass = {
    .name = "idle-loads", .keeps = ASPECT_BLOCKS, .on_function = vary_addresses};
