// Takes out of memory what need not be there, since a pointer that is kept in memory is the most
// costly kind on Vulkan, and unoptimised code keeps them all there. Also makes the copy that byval
// implies.
#include "lowering/build/calls.h"
#include "lowering/build/edit.h"
#include "lowering/vulkan/passes.h"
#include "utils/llvm/extras.h"

// Promoting `int *p = &x` frees x in its turn. The limit keeps long chains of this linear.
enum { PROMOTION_ROUNDS = 4 };

static PassStatus promote(Unit *unit, LLVMValueRef function) {
  bool changed = false;
  for (unsigned i = 0, count = LLVMCountParams(function); i < count; i++)
    changed |= copy_byval_parameter(unit, function, i);
  for (int round = 0; round < PROMOTION_ROUNDS && llvm_promote_allocas(function); round++)
    changed = true;
  return changed_if(changed);
}

const Pass promote_pass = {.name = "promote", .on_function = promote};
