// Pointer casts. A use asks for the type that it needs, and gets at most one cast for each value
// and type in a function. The cast goes right after the pointer's definition, where it dominates
// every use, so it is written aside and merged into the body at the end.
#include "emit/emitter.h"
#include "emit/explain.h"

#include <stdlib.h>

typedef struct Cast {
  struct Cast *next;
  Id type, id;
} Cast;

Pointer *pointer_of(Emitter *e, LLVMValueRef value) {
  Pointer *pointer = map_get(&e->body.pointers, value);
  if (pointer)
    return pointer;
  pointer = arena_new(&e->unit->scratch, Pointer);
  pointer->type = inferred_type(e, value);
  if (LLVMIsAGlobalVariable(value))
    pointer->id = constant_id(e, value);
  else if (LLVMIsConstant(value))
    pointer->id = constant_as(e, value, pointer->type);
  else
    refuse(e, "SPIR-V has no value for %s", operand_text(&e->unit->scratch, value));
  map_put(&e->unit->scratch, &e->body.pointers, value, pointer);
  return pointer;
}

const Pointee *type_along(Emitter *e, const Pointee *root, const Path *path) {
  if (!path->steps.count)
    return root;
  return part_full_type(e, vec_last(&path->steps).composite, vec_last(&path->steps).index);
}

// A pointer to a first member, at any depth, is an access chain and not a reinterpretation.
static SpvOp choose_cast(Emitter *e, const Pointer *pointer, const Pointee *wanted,
                         Indices *operands) {
  Arena *scratch = &e->unit->scratch;
  Path path = {0};
  vec_push(scratch, operands, pointer->id);
  if (!find_member(e->unit, scratch, pointer->type->inner->type, 0, wanted->type, &path) ||
      type_along(e, pointer->type->inner, &path) != wanted)
    return SpvOpBitcast;
  for (uint32_t i = 0; i < path.steps.count; i++)
    vec_push(scratch, operands, word_id(e, 0));
  return SpvOpInBoundsAccessChain;
}

static Id add_cast(Emitter *e, Pointer *pointer, const Pointee *type, Id type_id) {
  Body *body = &e->body;
  if (handle_behind(type->inner->type) || handle_behind(pointer->type->inner->type))
    return refuse(e, "an image, sampler or event is used as something else");
  Indices operands = {0};
  SpvOp op = choose_cast(e, pointer, type->inner, &operands);
  if (op == SpvOpBitcast && e->unit->options->report)
    note_pointer_cast(e, pointer->type, type);
  Cast *cast = arena_new(&e->unit->scratch, Cast);
  *cast = (Cast){pointer->casts, type_id, module_new_id(&e->module)};
  pointer->casts = cast;
  size_t start = body->inserted.count;
  module_write(&e->module, &body->inserted, op, type_id, cast->id, operands_in(&operands));
  size_t at = pointer->defined_at > body->start ? pointer->defined_at : body->start;
  vec_push(&e->unit->scratch, &body->insertions,
           (Insertion){at, start, body->inserted.count - start});
  return cast->id;
}

Id pointer_as(Emitter *e, LLVMValueRef value, const Pointee *type) {
  Pointer *pointer = map_get(&e->body.pointers, value);
  if (!pointer && (LLVMIsNull(value) || LLVMIsUndef(value)))
    return constant_as(e, value, type);
  pointer = pointer ? pointer : pointer_of(e, value);
  if (pointer->type == type)
    return pointer->id;
  // Different LLVM types may be one SPIR-V type, so compare ids.
  Id wanted = full_type_id(e, type);
  if (wanted == full_type_id(e, pointer->type))
    return pointer->id;
  for (const Cast *cast = pointer->casts; cast; cast = cast->next)
    if (cast->type == wanted)
      return cast->id;
  return add_cast(e, pointer, type, wanted);
}

Id cast_pointer_at(Emitter *e, LLVMValueRef value, LLVMTypeRef type) {
  const Pointer *pointer = map_get(&e->body.pointers, value);
  if (pointer && pointer->type->inner->type == type && !pointer->type->inner->inner)
    return pointer->id;
  return pointer_as(e, value, pointer_to(e, LLVMTypeOf(value), type));
}

static int by_place(const void *left, const void *right) {
  const Insertion *a = left, *b = right;
  if (a->at != b->at)
    return a->at < b->at ? -1 : 1;
  return a->start < b->start ? -1 : 1;
}

void finish_body(Emitter *e, Section section) {
  Body *body = &e->body;
  Words *out = &e->module.sections[section];
  if (body->insertions.count)
    qsort(body->insertions.items, body->insertions.count, sizeof(Insertion), by_place);
  size_t copied = 0;
  vec_each(insertion, &body->insertions) {
    words_append(out, body->words.items + copied, insertion->at - copied);
    words_append(out, body->inserted.items + insertion->start, insertion->count);
    copied = insertion->at;
  }
  words_append(out, body->words.items + copied, body->words.count - copied);
}
