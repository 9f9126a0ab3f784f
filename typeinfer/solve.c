// Applies each constraint once. One that needs a type which is still incomplete waits on that slot,
// and joins the worklist when the slot is filled; a slot is filled once, so the work is linear.
#include "typeinfer/slots.h"

static void apply_holds(PointerTypes *types, const Constraint *constraint, const Slot *address) {
  if (address->inner) {
    unify(types, address->inner, constraint->other);
  } else if (find_member(types->unit, &types->work, address->type, 0, constraint->type,
                         &types->path)) {
    Step step = vec_last(&types->path.steps);
    unify(types, member_slot(types, step.composite, step.index), constraint->other);
  }
}

static void apply_offset(PointerTypes *types, const Constraint *constraint, const Slot *base) {
  Slot *result = representative(constraint->other);
  if (base->type == types->unit->i8 || (result->type && !result->inner))
    return;
  Path *path = &types->path;
  offset_of(types->unit, &types->work, constraint->value, &types->offset);
  LLVMTypeRef view = view_that_lands(types->unit, &types->work, &types->offset, base->type,
                                     result->type, &(int64_t){0}, path);
  if (!view)
    return;
  fill_slot(types, result, path->type, RULE_OFFSET, constraint->value);
  if (!result->inner)
    return;
  if (path->steps.count)
    unify(types, member_slot(types, vec_last(&path->steps).composite, vec_last(&path->steps).index),
          result->inner);
  else
    apply_holds(types, &(Constraint){.type = view, .other = result->inner}, base);
}

static void apply_offset_base(PointerTypes *types, const Constraint *constraint,
                              const Slot *result) {
  offset_of(types->unit, &types->work, constraint->value, &types->offset);
  if (offset_lands(types->unit, &types->work, &types->offset, result->type, result->type,
                   &(int64_t){0}, &types->path))
    fill_slot(types, constraint->other, result->type, RULE_OFFSET_BASE, constraint->value);
}

// The slot whose type a constraint must wait for, or NULL. A byte offset that is itself used as
// some type waits for that use, which tells which of the members that start there is meant.
static Slot *awaited(const PointerTypes *types, const Constraint *constraint) {
  Slot *slot = representative(constraint->slot);
  if (constraint->kind == CONSTRAINT_SAME || constraint->kind == CONSTRAINT_USE)
    return NULL;
  if (!slot->type)
    return slot;
  if (constraint->kind != CONSTRAINT_OFFSET || slot->type == types->unit->i8 ||
      !constraint->other->is_used)
    return NULL;
  Slot *result = representative(constraint->other);
  return result->type ? NULL : result;
}

static void apply(PointerTypes *types, const Constraint *constraint) {
  Slot *slot = representative(constraint->slot);
  if (constraint->kind == CONSTRAINT_SAME)
    unify(types, slot, constraint->other);
  else if (constraint->kind == CONSTRAINT_USE)
    fill_slot(types, slot, constraint->type, constraint->rule, constraint->value);
  else if (constraint->kind == CONSTRAINT_HOLDS)
    apply_holds(types, constraint, slot);
  else if (constraint->kind == CONSTRAINT_OFFSET)
    apply_offset(types, constraint, slot);
  else
    apply_offset_base(types, constraint, slot);
}

static void apply_or_wait(PointerTypes *types, Constraint *constraint) {
  Slot *incomplete = awaited(types, constraint);
  if (incomplete) {
    wait_for(incomplete, constraint);
    return;
  }
  apply(types, constraint);
  constraint->next = types->spare;
  types->spare = constraint;
}

void solve_constraints(PointerTypes *types, Phase phase) {
  for (Constraint *first; (first = types->phases[phase].first);) {
    types->phases[phase].first = first->next;
    apply_or_wait(types, first);
    for (uint32_t i = 0; i < types->ready.count; i++)
      apply_or_wait(types, types->ready.items[i]);
    types->ready.count = 0;
  }
}
