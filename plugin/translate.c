// The entry point behind every way in: lower, infer types, emit.
#include "emit/emit.h"
#include "plugin/options.h"
#include "plugin/pipeline.h"
#include "plugin/reader.h"
#include "plugin/report/report.h"
#include "plugin/result.h"
#include "plugin/runner.h"
#include "plugin/stack.h"
#include "typeinfer/types.h"
#include "utils/llvm/version.h"

static void translate(Unit *unit, SprigResult *result, const void *detail) {
  (void)detail;
  if (!pipeline_lower(unit))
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

unsigned sprig_llvm_version(void) { return OUR_LLVM_MAJOR; }

SprigResult *sprig_translate(LLVMModuleRef module, const SprigOptions *options) {
  Arena arena = {0};
  const char *error = options ? options_misfit(&arena, options) : NULL;
  if (!is_our_context(LLVMGetModuleContext(module)))
    error = "the module was made by another LLVM than Sprig's, which is " OUR_LLVM_RELEASE
            "; give its bitcode to sprig_translate_bytes";
  SprigResult *result = error ? result_of_error(error, (SourcePosition){0})
                              : result_of(module, options, translate, NULL);
  arena_free(&arena);
  return result;
}

typedef struct Request {
  Reading reading;
  const SprigOptions *options;
} Request;

static void *read_and_translate(void *detail) {
  Request *request = detail;
  Reading *reading = &request->reading;
  Arena arena = {0};
  LLVMContextRef context = LLVMContextCreate();
  LLVMModuleRef module = read_module(&arena, context, reading);
  SprigResult *result = module ? sprig_translate(module, request->options)
                               : result_of_error(reading->error, reading->position);
  if (reading->warning)
    result_add_warning(result, reading->warning);
  LLVMContextDispose(context); // and with it the module
  arena_free(&arena);
  return result;
}

SprigResult *sprig_translate_bytes(const char *name, const void *bytes, size_t size,
                                   const SprigOptions *options) {
  Request request = {{.name = name, .bytes = bytes, .size = size}, options};
  request.reading.kernels_only = options && needs_only_kernels(options);
  SprigResult *result = run_with_stack_for(size, read_and_translate, &request);
  return result ? result
                : result_of_error("there is no room for a thread with the stack that LLVM's reader "
                                  "may need for this input",
                                  (SourcePosition){0});
}
