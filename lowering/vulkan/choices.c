#include "lowering/vulkan/choices.h"

enum { LONGEST_SEARCH = 64 };

static void add_once(Arena *arena, Values *values, LLVMValueRef value) {
  vec_each(listed, values)
    if (*listed == value)
      return;
  vec_push(arena, values, value);
}

Values choices_of(Arena *arena, LLVMValueRef value) {
  Values seen = {0}, choices = {0};
  vec_push(arena, &seen, value);
  for (uint32_t next = 0; next < seen.count; next++) {
    value = seen.items[next];
    bool forwards = LLVMIsAPHINode(value) || LLVMIsASelectInst(value) || LLVMIsAFreezeInst(value) ||
                    LLVMIsAAddrSpaceCastInst(value);
    unsigned count = forwards ? (unsigned)LLVMGetNumOperands(value) : 0;
    if (forwards && seen.count + count <= LONGEST_SEARCH)
      for (unsigned i = LLVMIsASelectInst(value) != NULL; i < count; i++)
        add_once(arena, &seen, LLVMGetOperand(value, i));
    else if (!LLVMIsUndef(value))
      vec_push(arena, &choices, value);
  }
  return choices;
}
