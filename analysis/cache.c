#include "analysis/cache.h"

#include "utils/llvm/extras.h"

#include <stdlib.h>

typedef struct Result {
  struct Result *next; // about the same function
  const Analysis *analysis;
  Arena arena;
  const void *value; // NULL once dropped
  const char *text;  // as printed when it was fresh, if checks are enabled
} Result;

typedef struct Subject {
  LLVMValueRef function; // NULL for the module
  Result *results;
} Subject;

typedef struct AnalysisCache {
  Subject module;
  Vec(Subject *) functions;
  Map subject_of; // function -> Subject
} AnalysisCache;

static Subject *subject_for(Unit *unit, LLVMValueRef function) {
  if (!unit->analyses)
    unit->analyses = arena_new(&unit->arena, AnalysisCache);
  AnalysisCache *cache = unit->analyses;
  if (!function)
    return &cache->module;
  Subject *subject = map_get(&cache->subject_of, function);
  if (!subject) {
    subject = arena_new(&unit->arena, Subject);
    subject->function = function;
    map_put(&unit->arena, &cache->subject_of, function, subject);
    vec_push(&unit->arena, &cache->functions, subject);
  }
  return subject;
}

static Result *result_for(Unit *unit, Subject *subject, const Analysis *analysis) {
  for (Result *result = subject->results; result; result = result->next)
    if (result->analysis == analysis)
      return result;
  Result *result = arena_new(&unit->arena, Result);
  *result = (Result){.next = subject->results, .analysis = analysis};
  return subject->results = result;
}

bool analysis_checks_enabled(const Unit *unit) {
#ifdef NDEBUG
  return unit->options->verify_each;
#else
  return unit != NULL;
#endif
}

static const char *printed(Unit *unit, Result *result) {
  char *text;
  size_t length;
  FILE *stream = open_memstream(&text, &length);
  if (!stream)
    llvm_out_of_memory();
  result->analysis->print(unit, result->value, stream);
  fclose(stream);
  const char *copy = arena_text(&result->arena, text, length);
  free(text);
  return copy;
}

static void compute(Unit *unit, Result *result, LLVMValueRef function) {
  result->value = result->analysis->compute(unit, &result->arena, function);
  // No pass keeps what reads instructions, so there is nothing to compare it with later.
  bool can_be_kept = !(result->analysis->reads & ASPECT_INSTRUCTIONS);
  result->text = can_be_kept && analysis_checks_enabled(unit) ? printed(unit, result) : NULL;
}

const void *analysis_get(Unit *unit, const Analysis *analysis, LLVMValueRef function) {
  Result *result = result_for(unit, subject_for(unit, function), analysis);
  if (!result->value)
    compute(unit, result, function);
  return result->value;
}

void analysis_update(Unit *unit, const Analysis *analysis, LLVMValueRef function,
                     void (*edit)(Arena *arena, void *result, const void *context),
                     const void *context) {
  Result *result = result_for(unit, subject_for(unit, function), analysis);
  if (!result->value)
    return;
  edit(&result->arena, (void *)result->value, context);
  if (result->text)
    result->text = printed(unit, result);
}

static void drop(Subject *subject, unsigned kept) {
  for (Result *result = subject->results; result; result = result->next)
    if (result->value && (result->analysis->reads & ~kept || kept == ASPECT_NONE)) {
      arena_free(&result->arena);
      result->value = NULL;
    }
}

void analysis_invalidate(Unit *unit, LLVMValueRef function, unsigned kept) {
  drop(subject_for(unit, NULL), kept);
  if (function)
    drop(subject_for(unit, function), kept);
  else
    vec_each(subject, &unit->analyses->functions)
      drop(*subject, kept);
}

static const char *find_stale(Unit *unit, const Subject *subject) {
  for (Result *result = subject->results; result; result = result->next) {
    if (!result->value || !result->text)
      continue;
    Result fresh = {.analysis = result->analysis};
    compute(unit, &fresh, subject->function);
    bool same = strcmp(fresh.text, result->text) == 0;
    arena_free(&fresh.arena);
    if (!same)
      return result->analysis->name;
  }
  return NULL;
}

const char *analysis_find_stale(Unit *unit) {
  const char *stale = find_stale(unit, subject_for(unit, NULL));
  for (uint32_t i = 0; !stale && i < unit->analyses->functions.count; i++)
    stale = find_stale(unit, unit->analyses->functions.items[i]);
  return stale;
}
