// getelementptr. Whatever type it counts in, it becomes a typed access chain from the type that its
// base really has when the offset lands on a member; a cast is the second choice, and bytes the
// last.
#include "emit/emitter.h"

static bool is_in_bounds(LLVMValueRef gep) {
  return LLVMGEPGetNoWrapFlags(gep) & LLVMGEPFlagInBounds;
}

// Drivers take an in-bounds chain to stay in its object at every step, and never to wrap. Counting
// in another type can break either: by stepping back past the start, or by taking in a factor.
static bool stays_in_bounds(const Emitter *e, LLVMValueRef gep, int64_t first) {
  return is_in_bounds(gep) && !e->body.offset.may_wrap && (first >= 0 || !e->body.path.steps.count);
}

// `indices` comes from start_chain. An `element` of 0 means that there is no element number.
static void emit_chain(Emitter *e, LLVMValueRef gep, Id base, Id element, Indices *indices,
                       const Pointee *pointee, bool in_bounds) {
  static const SpvOp ops[2][2] = {{SpvOpAccessChain, SpvOpInBoundsAccessChain},
                                  {SpvOpPtrAccessChain, SpvOpInBoundsPtrAccessChain}};
  const Pointee *type = pointee_for(e->types, LLVMTypeOf(gep), pointee);
  Id id = base;
  // A decoration of this pointer must not reach the other uses of its base.
  if (!element && indices->count == 2 && e->decorations_kind &&
      LLVMGetMetadata(gep, e->decorations_kind))
    element = word_id(e, 0);
  if (element || indices->count > 2) {
    indices->items[element == 0] = base;
    if (element)
      indices->items[1] = element;
    Operands operands = {indices->items + (element == 0), indices->count - (element == 0)};
    id = emit_value(e, ops[element != 0][in_bounds], full_type_id(e, type), operands);
  }
  define_typed(e, gep, id, type);
}

// Room for the base and the element number, which emit_chain fills in.
static Indices *start_chain(Emitter *e) { return start_operands(e, OPERANDS(0, 0)); }

static Id index_id(Emitter *e, LLVMValueRef index) {
  if (scalar_of(LLVMTypeOf(index)) == e->unit->i1)
    return refuse(e, "SPIR-V has no index of type i1");
  return value_id(e, index);
}

// The base with the pointee `view`, and that pointee in full.
static Id view_of(Emitter *e, LLVMValueRef base, LLVMTypeRef view, const Pointee *fallback,
                  const Pointee **full) {
  const Pointee *contents = emitted_type(e, base)->inner;
  Path path = {0};
  bool is_inside = find_member(e->unit, &e->unit->scratch, contents->type, 0, view, &path);
  *full = is_inside ? type_along(e, contents, &path) : pointee_for(e->types, view, fallback->inner);
  return pointer_as(e, base, pointee_for(e->types, LLVMTypeOf(base), *full));
}

// With the instruction's own source type and indices.
static void emit_as_written(Emitter *e, LLVMValueRef gep) {
  const Pointee *type;
  Id base = view_of(e, LLVMGetOperand(gep, 0), LLVMGetGEPSourceElementType(gep),
                    pointee_of(e->types, gep), &type);
  Indices *indices = start_chain(e);
  for (int i = 2, count = LLVMGetNumOperands(gep); i < count; i++) {
    LLVMValueRef index = LLVMGetOperand(gep, (unsigned)i);
    vec_push(&e->unit->scratch, indices, index_id(e, index));
    type =
        part_full_type(e, type->type, is_struct(type->type) ? LLVMConstIntGetZExtValue(index) : 0);
  }
  LLVMValueRef first = LLVMGetNumOperands(gep) > 1 ? LLVMGetOperand(gep, 1) : NULL;
  emit_chain(e, gep, base, first && !LLVMIsNull(first) ? index_id(e, first) : 0, indices, type,
             is_in_bounds(gep));
}

// `first` plus each term, in units of `stride`; 0 when that is always zero.
static Id element_number(Emitter *e, const Offset *offset, int64_t first, int64_t stride) {
  LLVMTypeRef size_type = e->unit->size_type;
  Id sum = first ? integer_id(e, size_type, first) : 0;
  vec_each(term, &offset->terms) {
    Id id = emit_resize(e, index_id(e, term->index), LLVMTypeOf(term->index), size_type, true);
    if (term->scale != stride)
      id = emit_value(e, SpvOpIMul, type_id(e, size_type),
                      OPERANDS(id, integer_id(e, size_type, term->scale / stride)));
    sum = sum ? emit_value(e, SpvOpIAdd, type_id(e, size_type), OPERANDS(sum, id)) : id;
  }
  return sum;
}

// The type to count in, best first: the base's own or one inside it, if that leads to the result's
// type; the result's; the base's, whatever it leads to; bytes. Leaves the way there in body.path.
static LLVMTypeRef choose_view(Emitter *e, LLVMValueRef gep, int64_t *first) {
  Unit *unit = e->unit;
  const Offset *offset = &e->body.offset;
  LLVMTypeRef base = emitted_type(e, LLVMGetOperand(gep, 0))->inner->type;
  LLVMTypeRef result = pointee_of(e->types, gep)->type;
  const struct {
    LLVMTypeRef root, wanted;
  } choices[] = {{base, result}, {offset->source, result}, {result, result}, {base, NULL}};
  for (size_t i = 0; i < COUNT_OF(choices); i++) {
    LLVMTypeRef view = choices[i].root
                           ? view_that_lands(unit, &unit->scratch, offset, choices[i].root,
                                             choices[i].wanted, first, &e->body.path)
                           : NULL;
    if (view)
      return view;
  }
  offset_lands(unit, &unit->scratch, offset, unit->i8, NULL, first, &e->body.path);
  return unit->i8;
}

static void emit_by_offset(Emitter *e, LLVMValueRef gep) {
  int64_t first;
  LLVMTypeRef view = choose_view(e, gep, &first);
  const Pointee *type;
  Id base = view_of(e, LLVMGetOperand(gep, 0), view, pointee_of(e->types, gep), &type);
  Id element = element_number(e, &e->body.offset, first, (int64_t)size_of(e->unit, view));
  Indices *indices = start_chain(e);
  vec_each(step, &e->body.path.steps)
    vec_push(
        &e->unit->scratch, indices,
        integer_id(e, step->index > INT32_MAX ? e->unit->i64 : e->unit->i32, (int64_t)step->index));
  emit_chain(e, gep, base, element, indices, type_along(e, type, &e->body.path),
             stays_in_bounds(e, gep, first));
}

void emit_gep(Emitter *e, LLVMValueRef gep, SpvOp op) {
  (void)op;
  if (!is_pointer(LLVMTypeOf(gep))) {
    refuse(e, "SPIR-V has no vectors of pointers");
    return;
  }
  Offset *offset = &e->body.offset;
  offset_of(e->unit, &e->unit->scratch, gep, offset);
  if (offset->source && offset->terms.count)
    emit_as_written(e, gep);
  else
    emit_by_offset(e, gep);
}
