#include "lowering/vulkan/pointers/operations.h"

#include "analysis/float_atomics.h"

bool is_atomic(LLVMValueRef access) {
  return LLVMIsAAtomicCmpXchgInst(access) || LLVMGetOrdering(access) != LLVMAtomicOrderingNotAtomic;
}

void drop_ordering(LLVMValueRef access) {
  if (!is_atomic(access))
    return;
  LLVMSetAtomicSingleThread(access, false);
  LLVMSetOrdering(access, LLVMAtomicOrderingNotAtomic);
}

LLVMTypeRef integer_like(const Unit *unit, LLVMTypeRef type) {
  return LLVMIntTypeInContext(unit->llvm, 8 * (unsigned)size_of(unit, type));
}

LLVMTypeRef value_type(LLVMValueRef access) {
  if (LLVMIsALoadInst(access))
    return LLVMTypeOf(access);
  return LLVMTypeOf(LLVMGetOperand(access, 1 - pointer_operand(access)));
}

LLVMTypeRef accessed_type(const Unit *unit, LLVMValueRef access) {
  LLVMTypeRef type = value_type(access);
  return is_float(type) && is_atomic(access) && !is_float_update(access) ? integer_like(unit, type)
                                                                         : type;
}

bool is_only_followed(Arena *arena, LLVMValueRef pointer) {
  Values pending = {0};
  vec_push(arena, &pending, pointer);
  while (pending.count) {
    pointer = vec_pop(&pending);
    each_use(use, pointer) {
      LLVMValueRef user = LLVMGetUser(use);
      if (LLVMIsAGetElementPtrInst(user) || LLVMIsAAddrSpaceCastInst(user))
        vec_push(arena, &pending, user);
      else if (!is_access(LLVMGetInstructionOpcode(user)) ||
               use != LLVMGetOperandUse(user, pointer_operand(user)))
        return false;
    }
  }
  return true;
}
