// Facts for --report, which any part of Sprig may record. Passes replace functions and keep their
// names, so a note refers to its owner by name.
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
  uint32_t count; // how often this same note was added
} Note;
typedef Vec(Note *) NoteList;

typedef struct Notes {
  Map by_owner; // a hash of a name -> NoteList
  Map by_text;  // a hash of all the fields -> Note
} Notes;

struct Unit;

// `where` is an instruction, a global or NULL. The owner is the global that it is in, unless one is
// given. The caller first checks that the options ask for a report.
void add_note(struct Unit *unit, NoteKind kind, LLVMValueRef owner, LLVMValueRef where,
              const char *subject, const char *detail);

// `owner` is NULL for the module's own.
NoteList notes_of(const struct Unit *unit, LLVMValueRef owner);

// A few words for an instruction or a global, such as "a call of sqrt" or "fmul of double".
const char *construct_text(Arena *arena, LLVMValueRef where);
