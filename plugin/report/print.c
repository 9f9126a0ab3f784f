// Prints the report as text or as JSON.
#include "plugin/report/report.h"
#include "utils/llvm/extras.h"

#include <inttypes.h>

static const struct {
  const char *heading;
  const char *key, *subject, *detail; // in the JSON
} sections[NOTE_KIND_COUNT] = {
    [NOTE_ARGUMENT] = {"arguments", "arguments", "name", "type"},
    [NOTE_BRANCH] = {"divergent branches", "divergent_branches", "kind", "differs"},
    [NOTE_POINTER] = {"pointer casts and demotions", "pointers", "what", "reason"},
    [NOTE_CAPABILITY] = {"capabilities", "capabilities", "name", "needed_by"},
};

static void print_place(FILE *out, const Note *note) {
  if (note->position.file)
    fprintf(out, " at %s:%u", note->position.file, note->position.line);
  else if (*note->function)
    fprintf(out, " in %s", note->function);
}

static void print_section(FILE *out, NoteKind kind, const NoteList *notes) {
  enum { WIDEST_COLUMN = 32 };
  int width = 0;
  uint64_t total = 0;
  vec_each(note, notes) {
    size_t length = strlen((*note)->subject);
    width = length > (size_t)width && length <= WIDEST_COLUMN ? (int)length : width;
    total += (*note)->count;
  }
  fprintf(out, "  %s: %" PRIu64 "\n", sections[kind].heading, total);
  vec_each(note, notes) {
    fprintf(out, "    %-*s  %s", width, (*note)->subject, (*note)->detail);
    print_place(out, *note);
    if ((*note)->count > 1)
      fprintf(out, " (%u times)", (*note)->count);
    fputc('\n', out);
  }
}

void print_report_text(FILE *out, const KernelReports *kernels) {
  vec_each(kernel, kernels) {
    fprintf(out, "%skernel %s\n", kernel == kernels->items ? "" : "\n", kernel->name);
    print_section(out, NOTE_ARGUMENT, &kernel->notes[NOTE_ARGUMENT]);
    fprintf(out, "  local memory: %" PRIu64 " bytes\n", kernel->local_bytes);
    fprintf(out, "  private memory: %" PRIu64 " bytes\n", kernel->private_bytes);
    fprintf(out, "  peak live values: %" PRIu64 ", before %s", kernel->peak_words,
            kernel->peak.detail);
    print_place(out, &kernel->peak);
    fputc('\n', out);
    for (NoteKind kind = NOTE_BRANCH; kind < NOTE_KIND_COUNT; kind++)
      print_section(out, kind, &kernel->notes[kind]);
  }
}

static void print_field(FILE *out, const char *before, const char *key, const char *text) {
  char *quoted = llvm_json_string(text);
  fprintf(out, "%s\"%s\": %s", before, key, quoted);
  LLVMDisposeMessage(quoted);
}

static void print_json_place(FILE *out, const Note *note) {
  if (*note->function)
    print_field(out, ", ", "in", note->function);
  if (note->position.file) {
    print_field(out, ", ", "file", note->position.file);
    fprintf(out, ", \"line\": %u, \"column\": %u", note->position.line, note->position.column);
  }
}

static void print_json_section(FILE *out, NoteKind kind, const NoteList *notes) {
  fprintf(out, ",\n   \"%s\": [", sections[kind].key);
  vec_each(note, notes) {
    print_field(out, note == notes->items ? "\n    {" : ",\n    {", sections[kind].subject,
                (*note)->subject);
    print_field(out, ", ", sections[kind].detail, (*note)->detail);
    print_json_place(out, *note);
    if (kind == NOTE_BRANCH || kind == NOTE_POINTER)
      fprintf(out, ", \"count\": %u", (*note)->count);
    fputc('}', out);
  }
  fputc(']', out);
}

void print_report_json(FILE *out, const KernelReports *kernels) {
  fputs("{\"kernels\": [", out);
  vec_each(kernel, kernels) {
    print_field(out, kernel == kernels->items ? "\n  {" : ",\n  {", "name", kernel->name);
    fprintf(out, ", \"local_bytes\": %" PRIu64 ", \"private_bytes\": %" PRIu64, kernel->local_bytes,
            kernel->private_bytes);
    fprintf(out, ",\n   \"peak\": {\"live_values\": %" PRIu64, kernel->peak_words);
    print_field(out, ", ", "before", kernel->peak.detail);
    print_json_place(out, &kernel->peak);
    fputc('}', out);
    for (NoteKind kind = 0; kind < NOTE_KIND_COUNT; kind++)
      print_json_section(out, kind, &kernel->notes[kind]);
    fputc('}', out);
  }
  fputs("]}\n", out);
}
