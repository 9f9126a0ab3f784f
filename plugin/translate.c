// The entry point behind every way in: lower, infer types, emit.
#include "emit/emit.h"
#include "plugin/pipeline.h"
#include "plugin/reader.h"
#include "plugin/report/report.h"
#include "plugin/result.h"
#include "plugin/runner.h"
#include "typeinfer/types.h"

static void translate(Unit *unit, SprigResult *result, const void *detail) {
  (void)detail;
  if (unit->options->reflect && unit->target.api != API_VULKAN)
    unit_error(unit, NULL, "--reflect needs --target=vulkan");
  if (unit->error || !pipeline_lower(unit))
    return;
  double start = timer_start(unit);
  types_of(unit);
  timer_report(unit, "type inference", start);
  start = timer_start(unit);
  result->words =
      emit_module(unit, &result->word_count, unit->options->reflect ? &result->reflection : NULL);
  timer_report(unit, "emission", start);
  if (unit->error || !unit->options->report)
    return;
  start = timer_start(unit);
  write_report(unit);
  timer_report(unit, "report", start);
}

SprigResult *sprig_translate(LLVMModuleRef module, const SprigOptions *options) {
  return result_of(module, options, translate, NULL);
}

SprigResult *sprig_translate_bytes(const char *name, const void *bytes, size_t size,
                                   const SprigOptions *options) {
  Arena arena = {0};
  LLVMContextRef context = LLVMContextCreate();
  Reading reading = {.name = name, .bytes = bytes, .size = size};
  reading.kernels_only = options && needs_only_kernels(options);
  LLVMModuleRef module = read_module(&arena, context, &reading);
  SprigResult *result =
      module ? sprig_translate(module, options) : result_of_error(reading.error, reading.position);
  if (reading.warning)
    result_add_warning(result, reading.warning);
  LLVMContextDispose(context); // and with it the module
  arena_free(&arena);
  return result;
}
