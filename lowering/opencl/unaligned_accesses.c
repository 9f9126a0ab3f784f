// OpenCL leaves a load or a store undefined unless it is aligned to the size of its type (OpenCL
// SPIR-V Environment, "Alignment of Types"). A copy has no such rule, so the others go through a
// variable. Drivers make one unaligned access of that again.
#include "lowering/legalize/expand.h"
#include "lowering/opencl/passes.h"

static void build_copy(Unit *unit, Place to, Place from, LLVMTypeRef type, bool is_volatile) {
  LLVMValueRef size =
      const_integer(unit->size_type, (int64_t)LLVMStoreSizeOfType(unit->layout, type));
  LLVMValueRef copy = LLVMBuildMemCpy(unit->builder, to.pointer, (unsigned)to.alignment,
                                      from.pointer, (unsigned)from.alignment, size);
  LLVMSetOperand(copy, 3, LLVMConstInt(unit->i1, is_volatile, false));
}

static LLVMValueRef expand_access(Unit *unit, LLVMValueRef access) {
  bool is_store = LLVMIsAStoreInst(access);
  LLVMTypeRef type = LLVMTypeOf(is_store ? operand(access, 0) : access);
  Place far = place_of_access(access);
  Place near = {add_alloca(unit, function_of(access), type), natural_alignment(unit, type), false};
  LLVMSetAlignment(near.pointer, (unsigned)near.alignment);
  if (!is_store) {
    build_copy(unit, near, far, type, far.is_volatile);
    return build_load(unit, type, near);
  }
  LLVMValueRef store = build_store(unit, operand(access, 0), near);
  build_copy(unit, far, near, type, far.is_volatile);
  return store;
}

EXPANSION_PASS(unaligned_accesses_pass, "unaligned-accesses", NEED_UNALIGNED_ACCESSES,
               expand_access);
