// One translation in progress: the module, the target, memory and the first error.
#pragma once

#include "unit/interface.h"
#include "unit/notes.h"
#include "unit/options.h"
#include "unit/regions.h"
#include "unit/shader_variable.h"
#include "utils/llvm/ir.h"
#include "utils/map.h"
#include "utils/position.h"

#include <llvm-c/Target.h>
#include <stdio.h>

// What passes leave for later ones, in the unit's `arena`.
typedef struct Records {
  Interface interface;
  Map shader_variables;         // global -> ShaderVariable
  Map regions;                  // function -> Regions
  Texts trap_texts;             // what reports of traps refer to, as the module is to have them
  Map trap_text_numbers;        // for lowering/libc/reports.c
  unsigned widened;             // 8, 16 or both, once integers of these widths must go
  bool has_spanning_sub_groups; // an emulated one spans several of the device's
} Records;

typedef struct Unit {
  LLVMModuleRef module;
  LLVMContextRef llvm;
  LLVMTargetDataRef layout;
  LLVMBuilderRef builder;       // for any pass; position it before use
  LLVMTypeRef i1, i8, i32, i64; // for brevity
  LLVMTypeRef size_type;        // an integer as wide as a pointer
  const SprigOptions *options;
  Target target;
  const struct Dialect *const *dialects; // see analysis/callee.h
  bool has_exact_outputs;                // which outweigh the fp-contract option
  Records records;

  Arena arena;   // lasts as long as the unit
  Arena scratch; // emptied after each run of a pass on a function or on the module
  struct AnalysisCache *analyses;
  Map type_facts; // for analysis/needs_types.c; types outlive every pass

  FILE *log;          // what the user asked to see: timings, IR, analyses
  Texts warnings;     // each in the form of an error
  Notes notes;        // for the report
  const char *report; // what the report option asked for
  const char *error;  // the first error; later ones are usually its echoes

  SourcePosition error_position; // when debug info gives it
} Unit;

bool is_shader_triple(const char *triple);
// NULL if Sprig takes this triple. Otherwise why not, in words that follow "it is for".
const char *triple_misfit(Arena *arena, const char *triple);

// Fails, leaving a unit that must still be closed, when Sprig does not take the module's triple.
bool unit_open(Unit *unit, LLVMModuleRef module, const SprigOptions *options, FILE *log);
void unit_close(Unit *unit);

// Records why the module cannot be translated, and returns false. The message gains the file and,
// from `where` (an instruction, a global or NULL), the function, source line and IR.
bool unit_error(Unit *unit, LLVMValueRef where, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

// Adds a warning, which gains the file, function and source line in the same way.
void unit_warn(Unit *unit, LLVMValueRef where, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

// NULL unless lowering has recorded one.
static inline ShaderVariable *shader_variable_of(const Unit *unit, LLVMValueRef global) {
  return map_get(&unit->records.shader_variables, global);
}

// What debug info says of an instruction or a global.
SourcePosition source_position(Arena *arena, LLVMValueRef where);

// The distance between two elements of an array of `type`.
static inline uint64_t size_of(const Unit *unit, LLVMTypeRef type) {
  return LLVMABISizeOfType(unit->layout, type);
}
