#include "plugin/result.h"

#include "analysis/cache.h"
#include "import/dialects.h"
#include "plugin/options.h"
#include "utils/llvm/extras.h"

#include <stdlib.h>

SprigResult *empty_result(void) {
  SprigResult *result = checked_realloc(NULL, sizeof *result);
  *result = (SprigResult){0};
  return result;
}

static void keep_error(SprigResult *result, const char *error, SourcePosition position) {
  result->error = arena_printf(&result->arena, "%s", error);
  if (position.file)
    result->position = (SourcePosition){.file = position_path(&result->arena, position),
                                        .line = position.line,
                                        .column = position.column};
}

void result_add_warning(SprigResult *result, const char *warning) {
  vec_push(&result->arena, &result->warnings, arena_printf(&result->arena, "%s", warning));
}

SprigResult *result_of_error(const char *error, SourcePosition position) {
  SprigResult *result = empty_result();
  keep_error(result, error, position);
  return result;
}

SprigResult *result_of(LLVMModuleRef module, const SprigOptions *options, Work *work,
                       const void *detail) {
  SprigResult *result = empty_result();
  FILE *log = open_memstream(&result->log, &result->log_length);
  if (!log)
    llvm_out_of_memory();
  Unit unit;
  bool is_open = unit_open(&unit, module, options ? options : &default_options, log);
  unit.dialects = all_dialects;
  if (is_open)
    work(&unit, result, detail);
  if (unit.error)
    keep_error(result, unit.error, unit.error_position);
  vec_each(warning, &unit.warnings)
    result_add_warning(result, *warning);
  if (unit.report)
    result->report = arena_printf(&result->arena, "%s", unit.report);
  analysis_invalidate(&unit, NULL, ASPECT_NONE);
  unit_close(&unit);
  fclose(log);
  return result;
}

const uint32_t *sprig_result_words(const SprigResult *result, size_t *count) {
  *count = result->word_count;
  return result->words;
}

const char *sprig_result_reflection(const SprigResult *result) { return result->reflection; }

const char *sprig_result_error(const SprigResult *result) { return result->error; }

const char *sprig_result_error_position(const SprigResult *result, unsigned *line,
                                        unsigned *column) {
  *line = result->position.line;
  *column = result->position.column;
  return result->position.file;
}

const char *sprig_result_warning(const SprigResult *result, size_t index) {
  return index < result->warnings.count ? result->warnings.items[index] : NULL;
}

LLVMModuleRef sprig_result_module(const SprigResult *result) { return result->module; }

const char *sprig_result_spec_constant(const SprigResult *result, size_t index, uint32_t *id,
                                       uint32_t *size) {
  if (index >= result->constants.count)
    return NULL;
  *id = result->constants.items[index].id;
  *size = result->constants.items[index].size;
  return result->constants.items[index].type;
}

const char *sprig_result_report(const SprigResult *result) { return result->report; }

const char *sprig_result_log(const SprigResult *result) { return result->log ? result->log : ""; }

void sprig_result_destroy(SprigResult *result) {
  if (!result)
    return;
  free(result->words);
  free(result->reflection);
  arena_free(&result->arena);
  free(result->log);
  free(result);
}
