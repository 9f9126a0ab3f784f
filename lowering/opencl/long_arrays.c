// One instruction lists all of a constant's members, and has at most 65,535 words. A longer array
// in an initialiser becomes a struct of shorter ones, which has the same size and alignment.
//
//   [150000 x i32]  ->  { [65000 x i32], [65000 x i32], [20000 x i32] }
#include "analysis/call_tree.h"
#include "analysis/layout.h"
#include "lowering/opencl/passes.h"
#include "utils/llvm/extras.h"

enum { LONGEST = 65000 };

// NOLINTBEGIN(misc-no-recursion): a storable type nests at most 255 deep.
static bool has_long_array(const Unit *unit, LLVMTypeRef type) {
  if (!is_aggregate(type) || size_of(unit, type) <= LONGEST)
    return false;
  bool found = is_array(type) && member_count(type) > LONGEST;
  for (uint64_t i = 0; !found && i < (is_array(type) ? 1 : member_count(type)); i++)
    found = has_long_array(unit, member_type(type, i));
  return found;
}

static LLVMValueRef shortened(Unit *unit, LLVMValueRef constant);

static LLVMValueRef slice(Unit *unit, LLVMValueRef array, uint64_t first, uint64_t count) {
  LLVMValueRef head = shortened(unit, LLVMGetAggregateElement(array, (unsigned)first));
  if (LLVMIsNull(array))
    return LLVMConstNull(LLVMArrayType2(LLVMTypeOf(head), count));
  LLVMValueRef *elements = arena_array(&unit->scratch, LLVMValueRef, count);
  for (uint64_t i = 0; i < count; i++)
    elements[i] = i ? shortened(unit, LLVMGetAggregateElement(array, (unsigned)(first + i))) : head;
  return LLVMConstArray2(LLVMTypeOf(head), elements, count);
}

static LLVMValueRef shortened(Unit *unit, LLVMValueRef constant) {
  LLVMTypeRef type = LLVMTypeOf(constant);
  if (!has_long_array(unit, type))
    return constant;
  uint64_t count = member_count(type);
  if (is_array(type) && count <= LONGEST)
    return slice(unit, constant, 0, count);
  Values members = {0};
  for (uint64_t i = 0; i < count; i += is_array(type) ? LONGEST : 1)
    vec_push(&unit->scratch, &members,
             is_array(type) ? slice(unit, constant, i, count - i < LONGEST ? count - i : LONGEST)
                            : shortened(unit, LLVMGetAggregateElement(constant, (unsigned)i)));
  return LLVMConstStructInContext(unit->llvm, members.items, members.count,
                                  is_struct(type) && LLVMIsPackedStruct(type));
}
// NOLINTEND(misc-no-recursion)

// Zeros need no list, but both sides of a link boundary must give a variable the same type.
static bool shorten(Unit *unit, LLVMValueRef variable) {
  enum { MOST_BYTES = 1 << 29 }; // so that the pieces fit in one struct
  LLVMTypeRef type = LLVMGlobalGetValueType(variable);
  LLVMValueRef initial = LLVMGetInitializer(variable);
  bool is_blank = !initial || LLVMIsNull(initial) || LLVMIsUndef(initial);
  if ((is_blank && !is_link_boundary(unit, variable)) || space_of(variable) == SPACE_LOCAL ||
      !is_storable(unit, type) || size_of(unit, type) > MOST_BYTES || !has_long_array(unit, type))
    return false;
  llvm_retype_global(variable, shortened(unit, is_blank ? LLVMConstNull(type) : initial));
  if (!initial)
    LLVMSetInitializer(variable, NULL);
  return true;
}

static PassStatus run(Unit *unit) {
  bool changed = false;
  each_global(variable, unit->module)
    changed |= shorten(unit, variable);
  return changed_if(changed);
}

const Pass long_arrays_pass = {.name = "long-arrays", .keeps = ASPECT_BLOCKS, .on_module = run};
