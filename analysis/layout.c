#include "analysis/layout.h"

// SPIR-V, "Universal Limits". The first also bounds the recursion here.
enum { DEEPEST_NESTING = 255, MOST_MEMBERS = 16383 };

typedef struct Layout {
  uint64_t alignment; // 0 when the type is not storable
  unsigned depth;     // of its nesting; past the limit it is only a lower bound
} Layout;

static Layout layout_of(Unit *unit, LLVMTypeRef type, unsigned depth);

static uint64_t rounded_up(uint64_t size, uint64_t alignment) {
  return (size + alignment - 1) / alignment * alignment;
}

static uint64_t scalar_size(const Unit *unit, LLVMTypeRef type) {
  if (is_integer(type)) {
    unsigned width = LLVMGetIntTypeWidth(type);
    return width == 8 || width == 16 || width == 32 || width == 64 ? width / 8 : 0;
  }
  bool is_handle = LLVMGetTypeKind(type) == LLVMTargetExtTypeKind && LLVMTypeIsSized(type);
  return is_float(type) || is_pointer(type) || is_handle ? size_of(unit, type) : 0;
}

static uint64_t vector_size(const Unit *unit, LLVMTypeRef type) {
  unsigned lanes = LLVMGetVectorSize(type);
  LLVMTypeRef element = LLVMGetElementType(type);
  if (!target_has_lanes(&unit->target, lanes) || !(is_integer(element) || is_float(element)))
    return 0;
  return scalar_size(unit, element) * (lanes == 3 ? 4 : lanes);
}

static Layout struct_layout(Unit *unit, LLVMTypeRef type, unsigned depth) {
  unsigned count = LLVMCountStructElementTypes(type);
  Layout layout = {.alignment = count && count <= MOST_MEMBERS};
  for (unsigned i = 0; i < count && layout.alignment; i++) {
    Layout member = layout_of(unit, member_type(type, i), depth + 1);
    if (member.depth >= layout.depth)
      layout.depth = member.depth + 1;
    if (!member.alignment || (member.alignment > layout.alignment && !LLVMIsPackedStruct(type)))
      layout.alignment = member.alignment;
  }
  if (!layout.alignment || LLVMIsPackedStruct(type))
    return layout;
  uint64_t end = 0;
  for (unsigned i = 0; i < count; i++) {
    uint64_t start = rounded_up(end, layout_of(unit, member_type(type, i), depth + 1).alignment);
    if (start != LLVMOffsetOfElement(unit->layout, type, i))
      return (Layout){0};
    end = start + size_of(unit, member_type(type, i));
  }
  return rounded_up(end, layout.alignment) == size_of(unit, type) ? layout : (Layout){0};
}

static Layout compute_layout(Unit *unit, LLVMTypeRef type, unsigned depth) {
  if (is_struct(type))
    return struct_layout(unit, type, depth);
  if (is_array(type)) {
    Layout element = layout_of(unit, LLVMGetElementType(type), depth + 1);
    return (Layout){member_count(type) ? element.alignment : 0, element.depth + 1};
  }
  uint64_t size = is_vector(type) ? vector_size(unit, type) : scalar_size(unit, type);
  return (Layout){.alignment = size && size == size_of(unit, type) ? size : 0};
}

static Layout layout_of(Unit *unit, LLVMTypeRef type, unsigned depth) {
  const Layout *known = map_get(&unit->type_layouts, type);
  if (known)
    return *known;
  Layout layout =
      depth > DEEPEST_NESTING ? (Layout){.depth = depth} : compute_layout(unit, type, depth);
  if (layout.depth > DEEPEST_NESTING) // not remembered: an inner type may be fine by itself
    return (Layout){.depth = layout.depth};
  map_put(&unit->arena, &unit->type_layouts, type,
          arena_copy(&unit->arena, &layout, sizeof layout));
  return layout;
}

bool is_storable(Unit *unit, LLVMTypeRef type) { return layout_of(unit, type, 0).alignment; }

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
