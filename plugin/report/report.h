// --report: what each kernel takes, uses and asks for. docs/analyses.md describes both forms.
#pragma once

#include "lowering/pass.h"

// Notes the arguments and the divergent branches, before lowering changes the IR.
extern const Pass survey_pass;

// Sets unit->report, once the module has been emitted.
void write_report(Unit *unit);

// For the files of this folder.

typedef struct KernelReport {
  const char *name;
  uint64_t local_bytes, private_bytes;
  uint64_t peak_words;
  Note peak; // where the most values are live
  NoteList notes[NOTE_KIND_COUNT];
} KernelReport;
typedef Vec(KernelReport) KernelReports;

void print_report_text(FILE *out, const KernelReports *kernels);
void print_report_json(FILE *out, const KernelReports *kernels);
