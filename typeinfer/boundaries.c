// Separately translated modules link only if they give a symbol the same type, so at a link
// boundary a type may depend on nothing but the declaration: each pointer there is to i8, down to
// those inside structs. This runs after solving, so that the rest of the function keeps the types
// that it uses and pays one cast for them. A handle is no pointer at all, and stays what it is.
#include "analysis/call_tree.h"
#include "analysis/handles.h"
#include "typeinfer/slots.h"

static Slot *pinned(PointerTypes *types, Slot *old, LLVMValueRef source) {
  if (old && representative(old)->type && handle_behind(representative(old)->type))
    return old;
  Slot *slot = arena_new(types->arena, Slot);
  fill_slot(types, slot, types->unit->i8, RULE_BOUNDARY, source);
  return slot;
}

static void pin_members(PointerTypes *types, LLVMTypeRef root, LLVMValueRef source) {
  Types pending = {0};
  for (LLVMTypeRef owner = root; owner; owner = pending.count ? vec_pop(&pending) : NULL) {
    Members *members = is_aggregate(owner) ? members_of(types, owner) : NULL;
    if (!members || members->is_pinned)
      continue;
    members->is_pinned = true;
    for (unsigned i = 0; i < part_count(owner); i++) {
      if (is_pointer(part_type(owner, i)))
        members->slots[i] = pinned(types, members->slots[i], source);
      else
        vec_push(&types->work, &pending, part_type(owner, i));
    }
  }
}

static void pin_contents(PointerTypes *types, LLVMValueRef pointer, LLVMValueRef source) {
  Slot *slot = representative(slot_of(types, pointer));
  if (slot->inner)
    slot->inner = pinned(types, slot->inner, source);
  pin_members(types, slot->type, source);
}

static void pin_parameter(PointerTypes *types, LLVMValueRef function, unsigned index) {
  LLVMValueRef parameter = LLVMGetParam(function, index);
  Slot *old = slot_of(types, parameter);
  if (!old) {
    pin_members(types, LLVMTypeOf(parameter), function);
    return;
  }
  map_put(types->arena, &types->slots, parameter, NULL);
  type_from_attribute(types, function, index);
  if (!slot_of(types, parameter)->type)
    map_put(types->arena, &types->slots, parameter, pinned(types, old, parameter));
  pin_contents(types, parameter, function);
}

void pin_boundaries(PointerTypes *types) {
  each_global(variable, types->unit->module)
    if (is_link_boundary(types->unit, variable))
      pin_contents(types, variable, variable);
  vec_each(function, &types->boundary) {
    Slot *result = result_slot(types, *function);
    if (result)
      map_put(types->arena, &types->results, *function, pinned(types, result, *function));
    pin_members(types, LLVMGetReturnType(LLVMGlobalGetValueType(*function)), *function);
    for (unsigned i = 0; i < LLVMCountParams(*function); i++)
      pin_parameter(types, *function, i);
  }
}
