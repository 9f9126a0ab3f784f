#include "plugin/result.h"

#include "analysis/cache.h"
#include "plugin/options.h"
#include "utils/llvm_extras.h"

#include <stdlib.h>

SprigResult *result_of(LLVMModuleRef module, const SprigOptions *options, Work *work,
                       const void *detail) {
  SprigResult *result = checked_realloc(NULL, sizeof *result);
  *result = (SprigResult){0};
  FILE *log = open_memstream(&result->log, &result->log_length);
  if (!log)
    llvm_out_of_memory();
  Unit unit;
  if (unit_open(&unit, module, options ? options : &default_options, log))
    work(&unit, result, detail);
  if (unit.error)
    result->error = heap_printf("%s", unit.error);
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

const char *sprig_result_log(const SprigResult *result) { return result->log; }

void sprig_result_destroy(SprigResult *result) {
  if (!result)
    return;
  free(result->words);
  free(result->reflection);
  free(result->error);
  free(result->log);
  free(result);
}
