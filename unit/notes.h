// Facts for --report, left by whichever part of Sprig comes across them. Passes replace functions
// and keep their names, so a note goes by name.
#pragma once

#include "utils/llvm/ir.h"
#include "utils/map.h"
#include "utils/position.h"

typedef enum NoteKind {
  // These belong to one kernel.
  NOTE_ARGUMENT,
  NOTE_BRANCH,
  // These concern every kernel that reaches their owner.
  NOTE_POINTER,
  NOTE_CAPABILITY,
  NOTE_KIND_COUNT
} NoteKind;

typedef struct Note {
  NoteKind kind;
  const char *subject, *detail;
  const char *function; // or the variable that it is about; "" for the whole module
  SourcePosition position;
  uint32_t count; // of the times that just this was noted
} Note;
typedef Vec(Note *) NoteList;

typedef struct Notes {
  Map by_owner; // a hash of a name -> NoteList
  Map by_text;  // a hash of all the fields -> Note
} Notes;

struct Unit;

// `where` is an instruction, a global or NULL. The owner is the global that it is in, unless one is
// given. Ask the options first whether anybody wants it.
void add_note(struct Unit *unit, NoteKind kind, LLVMValueRef owner, LLVMValueRef where,
              const char *subject, const char *detail);

// `owner` is NULL for the module's own.
NoteList notes_of(const struct Unit *unit, LLVMValueRef owner);

// A few words for an instruction or a global, such as "a call of sqrt" or "fmul of double".
const char *construct_text(Arena *arena, LLVMValueRef where);
