#include "runtime/traps.h"

#include <inttypes.h>
#include <stdio.h>

// NULL if the module has no such text.
static const char *text_numbered(const Code *code, uint32_t number) {
  char start[sizeof TRAP_TEXT_PREFIX "4294967295:"];
  size_t length = (size_t)snprintf(start, sizeof start, TRAP_TEXT_PREFIX "%u:", number);
  each_spirv_op(at, &code->spirv, SpvOpString)
    if (strncmp(spirv_string(at, 0), start, length) == 0)
      return spirv_string(at, 0) + length;
  return NULL;
}

static void describe_place(Text *out, const Code *code, const TrapRecord *record) {
  const char *file = text_numbered(code, record->file),
             *function = text_numbered(code, record->function);
  text_printf(out, "%s", file ? file : code->name);
  if (file && record->line)
    text_printf(out, ":%u", record->line);
  text_printf(out, ": ");
  if (function)
    text_printf(out, "in %s, ", function);
  const uint32_t *id = record->work_item;
  text_printf(out, "work-item (%u, %u, %u): ", id[0], id[1], id[2]);
}

static void describe_cause(Text *out, const TrapRecord *record, const char *message) {
  switch (record->kind) {
  case TRAP_ASSERTION:
    text_printf(out, "assertion failed%s%s", message ? ": " : "", message ? message : "");
    break;
  case TRAP_BAD_READ:
  case TRAP_BAD_WRITE:
    text_printf(out, "%s of %u bytes at offset %" PRId64 " of ",
                record->kind == TRAP_BAD_READ ? "read" : "write", record->access_size,
                record->offset);
    text_printf(out, message ? "'%s'" : "%s", message ? message : "an allocation");
    text_printf(out, ", which has %" PRIu64 " bytes", record->object_size);
    break;
  case TRAP_BAD_POINTER:
    text_printf(out, "access through a pointer that leads to no memory");
    if (record->offset)
      text_printf(out, " (%#" PRIx64 ")", (uint64_t)record->offset);
    break;
  default:
    text_printf(out, "%s", message ? message : "trap");
  }
}

void report_trap(const SprigModule *module, TrapRecord *record) {
  if (record->kind == TRAP_NONE)
    return;
  Text text = {0};
  describe_place(&text, &module->code, record);
  describe_cause(&text, record, text_numbered(&module->code, record->message));
  keep_fault(module->device,
             text.has_failed ? out_of_memory() : make_error(SPRIG_ERROR_TRAP, "%s", text.data));
  free(text.data);
  *record = (TrapRecord){0};
}
