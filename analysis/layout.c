#include "analysis/layout.h"

#include "analysis/needs.h"

bool is_storable(Unit *unit, LLVMTypeRef type) {
  return LLVMTypeIsSized(type) && !type_needs(unit, type);
}

bool find_member(const Unit *unit, Arena *arena, LLVMTypeRef type, uint64_t offset,
                 LLVMTypeRef wanted, Path *path) {
  path->steps.count = 0;
  while (offset || (wanted && type != wanted)) {
    if ((!is_aggregate(type) && !is_vector(type)) || !member_count(type))
      return false;
    uint64_t index = 0;
    if (offset && is_struct(type)) {
      index = LLVMElementAtOffset(unit->layout, type, offset);
      offset -= LLVMOffsetOfElement(unit->layout, type, (unsigned)index);
    } else if (offset) {
      uint64_t stride = size_of(unit, LLVMGetElementType(type));
      index = offset / stride;
      offset %= stride;
    }
    if (index >= member_count(type))
      return false;
    vec_push(arena, &path->steps, (Step){type, index});
    type = member_type(type, index);
  }
  path->type = type;
  return true;
}
