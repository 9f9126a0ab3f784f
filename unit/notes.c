#include "unit/notes.h"

#include "unit/unit.h"
#include "utils/llvm/folding.h"

#include <stdlib.h>

// FNV-1a. With 64 bits, two texts of one module do not collide in practice.
static uint64_t hash_text(uint64_t hash, const char *text) {
  do
    hash = (hash ^ (unsigned char)*text) * UINT64_C(0x100000001B3);
  while (*text++);
  return hash | 1;
}

static uint64_t key_of(LLVMValueRef owner) {
  return hash_text(UINT64_C(0xCBF29CE484222325), owner ? name_of(owner) : "");
}

static const char *kept(Arena *arena, const char *text) {
  return arena_text(arena, text, strlen(text));
}

void add_note(Unit *unit, NoteKind kind, LLVMValueRef owner, LLVMValueRef where,
              const char *subject, const char *detail) {
  Arena *arena = &unit->arena;
  LLVMValueRef global = where && LLVMIsAInstruction(where) ? function_of(where) : where;
  uint64_t owner_key = key_of(owner ? owner : global);
  Note note = {kind, .function = global ? name_of(global) : "",
               .position = source_position(&unit->scratch, where)};
  uint64_t key = owner_key + ((uint64_t)note.position.line << 32) +
                 ((uint64_t)note.position.column << 8) + kind;
  key = hash_text(hash_text(hash_text(key, note.function), subject), detail);
  MapValue *same = map_entry(arena, &unit->notes.by_text, key);
  if (!same->pointer) {
    note.subject = kept(arena, subject);
    note.detail = kept(arena, detail);
    note.function = kept(arena, note.function);
    note.position = source_position(arena, where);
    same->pointer = arena_copy(arena, &note, sizeof note);
    MapValue *list = map_entry(arena, &unit->notes.by_owner, owner_key);
    if (!list->pointer)
      list->pointer = arena_new(arena, NoteList);
    vec_push(arena, (NoteList *)list->pointer, same->pointer);
  }
  ((Note *)same->pointer)->count++;
}

NoteList notes_of(const Unit *unit, LLVMValueRef owner) {
  const NoteList *list = map_find(&unit->notes.by_owner, key_of(owner)).pointer;
  return list ? *list : (NoteList){0};
}

// Enough of the Itanium scheme for a builtin: _Z, a length, and that many letters.
static const char *plain_name(Arena *arena, const char *symbol) {
  char *name = NULL;
  size_t length = starts_with(symbol, "_Z") ? strtoul(symbol + 2, &name, 10) : 0;
  return length && length <= strlen(name) ? arena_text(arena, name, length) : symbol;
}

const char *construct_text(Arena *arena, LLVMValueRef where) {
  if (!where)
    return "the module as a whole";
  if (!LLVMIsAInstruction(where))
    return LLVMIsAFunction(where) ? "the signature" : "the variable";
  if (LLVMIsACallInst(where) && LLVMIsAFunction(LLVMGetCalledValue(where)))
    return arena_printf(arena, "a call of %s",
                        plain_name(arena, name_of(LLVMGetCalledValue(where))));
  LLVMTypeRef type = LLVMTypeOf(LLVMIsAStoreInst(where) ? LLVMGetOperand(where, 0) : where);
  if (LLVMIsAAllocaInst(where))
    type = LLVMGetAllocatedType(where);
  if (LLVMIsACmpInst(where))
    type = LLVMTypeOf(LLVMGetOperand(where, 0));
  if (is_void(type) || is_pointer(type))
    return llvm_opcode_name(where);
  return arena_printf(arena, "%s %s %s", llvm_opcode_name(where),
                      LLVMIsACastInst(where) ? "to" : "of", type_text(arena, type));
}
