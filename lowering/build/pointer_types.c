#include "lowering/build/pointer_types.h"

#include "lowering/build/calls.h"

// NOLINTNEXTLINE(misc-no-recursion): no deeper than LLVM's own walks over a type.
LLVMTypeRef with_mapped_spaces(void *context, LLVMTypeRef type) {
  SpaceMapping *mapping = context;
  Unit *unit = mapping->unit;
  if (is_pointer(scalar_of(type))) {
    unsigned space = LLVMGetPointerAddressSpace(scalar_of(type));
    space = space < mapping->count ? mapping->spaces[space] : space;
    return shaped_like(LLVMPointerTypeInContext(unit->llvm, space), type);
  }
  LLVMTypeRef mapped = is_aggregate(type) ? map_get(&mapping->types, type) : type;
  if (mapped)
    return mapped;
  Types members = {0};
  bool differs = false;
  for (uint64_t i = 0; i < (is_array(type) ? 1 : member_count(type)); i++) {
    vec_push(&unit->scratch, &members, with_mapped_spaces(context, member_type(type, i)));
    differs |= vec_last(&members) != member_type(type, i);
  }
  if (!differs)
    mapped = type;
  else if (is_array(type))
    mapped = LLVMArrayType2(members.items[0], member_count(type));
  else
    mapped =
        LLVMStructTypeInContext(unit->llvm, members.items, members.count, LLVMIsPackedStruct(type));
  map_put(&unit->scratch, &mapping->types, type, mapped);
  return mapped;
}

void copy_byval_parameters(Unit *unit, LLVMValueRef function) {
  for (unsigned i = 0; i < LLVMCountParams(function); i++) {
    if (!copy_byval_parameter(unit, function, i))
      continue;
    Values calls = calls_of(unit, function);
    vec_each(call, &calls)
      remove_attribute(*call, i + 1, "byval");
  }
}
