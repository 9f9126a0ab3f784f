// Builds the calls that fill in the record of the first trap (spirv/trap_record.h).
#pragma once

#include "spirv/trap_record.h"
#include "unit/unit.h"

// Each field is an i32, as in a TrapRecord.
typedef struct Report {
  LLVMValueRef kind, message, file, function, line;
} Report;

static inline bool reports_traps(const Unit *unit) {
  return unit->options->report_traps || unit->options->checks;
}

// What the module says about an instruction's place. The message may be NULL.
Report report_at(Unit *unit, LLVMValueRef instruction, TrapKind kind, const char *message);
// The number of the literal that `pointer` leads to, or `otherwise` if it may be no literal.
LLVMValueRef build_text_number(Unit *unit, LLVMValueRef pointer, LLVMValueRef otherwise);
void build_report(Unit *unit, Report report);

// These serve --check=bounds.
typedef struct BadAccess {
  Report report;
  LLVMValueRef offset, size; // i64
  LLVMValueRef bytes;        // i32
} BadAccess;

// Ends the builder's block with a branch to one that reports and traps. Drivers inline everything,
// so a function has only one such block, which `shared` keeps.
void build_bad_access(Unit *unit, BadAccess access, LLVMBasicBlockRef *shared);
// The start and the size of the allocation that a device address is in or after; zeros for none.
LLVMValueRef build_allocation_of(Unit *unit, LLVMValueRef address);

// Adds what the host and the pointers pass will need of the library. Call it just before linking.
void prepare_reports(Unit *unit);
