// Finds the types that lead back to themselves through pointers. SPIR-V can say that in one way
// only: a struct's member that is a forward pointer to a struct (OpTypeForwardPointer). A pointer
// that closes a cycle in any other way becomes a pointer to i8.
#include "typeinfer/slots.h"
#include "utils/graph.h"

// The type at the end of a part's pointers.
static LLVMTypeRef final_type(PointerTypes *types, const Members *members, unsigned index) {
  LLVMTypeRef type = part_type(members->owner, index);
  if (!is_pointer(type))
    return type;
  const Pointee *pointee = resolve_slot(types, members->slots[index]);
  while (pointee->inner)
    pointee = pointee->inner;
  return pointee->type;
}

static Graph mentions(PointerTypes *types) {
  Edges edges = {0};
  for (uint32_t from = 0; from < types->owners.count; from++) { // the list grows meanwhile
    const Members *members = types->owners.items[from];
    for (unsigned i = 0; i < part_count(members->owner); i++) {
      LLVMTypeRef type = final_type(types, members, i);
      if (part_count(type))
        vec_push(&types->work, &edges, (Edge){from, members_of(types, type)->number});
    }
  }
  return graph_from_edges(&types->work, types->owners.count, &edges);
}

void cut_recursive_types(PointerTypes *types) {
  Graph graph = mentions(types);
  const uint32_t *component = graph_components(&types->work, &graph);
  for (uint32_t from = 0; from < graph.count; from++) {
    Members *members = types->owners.items[from];
    for (unsigned i = 0; i < part_count(members->owner); i++) {
      LLVMTypeRef type = members->slots[i] ? final_type(types, members, i) : NULL;
      if (!type || !part_count(type) ||
          component[members_of(types, type)->number] != component[from])
        continue;
      members->is_recursive[i] =
          is_struct(members->owner) && is_struct(resolve_slot(types, members->slots[i])->type);
      if (!members->is_recursive[i])
        members->slots[i] = NULL;
    }
  }
}
