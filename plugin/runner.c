#include "plugin/runner.h"

#include "analysis/call_tree.h"

#include <llvm-c/Analysis.h>
#include <time.h>

double timer_start(const Unit *unit) {
  struct timespec now = {0};
  if (unit->options->time_passes)
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return 1e3 * (double)now.tv_sec + 1e-6 * (double)now.tv_nsec;
}

void timer_report(Unit *unit, const char *name, double start) {
  if (unit->options->time_passes)
    fprintf(unit->log, "%10.3f ms  %s\n", timer_start(unit) - start, name);
}

// A copy, since a pass may invalidate the call tree while we walk it.
static Values functions_to_visit(Unit *unit, Arena *arena) {
  Values functions = call_tree_of(unit)->functions;
  functions.items = (LLVMValueRef *)arena_copy(arena, (const void *)functions.items,
                                               functions.count * sizeof(LLVMValueRef));
  return functions;
}

static PassStatus run_once(Unit *unit, const Pass *pass, LLVMValueRef function) {
  LLVMSetCurrentDebugLocation2(unit->builder, NULL);
  PassStatus status = function ? pass->on_function(unit, function) : pass->on_module(unit);
  arena_reset(&unit->scratch);
  if (status == PASS_CHANGED)
    analysis_invalidate(unit, function, pass->keeps);
  return unit->error ? PASS_FAILED : status;
}

static PassStatus run_on_functions(Unit *unit, const Pass *pass) {
  Arena arena = {0};
  Values functions = functions_to_visit(unit, &arena);
  PassStatus overall = PASS_UNCHANGED;
  for (uint32_t i = 0; i < functions.count && overall != PASS_FAILED; i++) {
    PassStatus status = run_once(unit, pass, functions.items[i]);
    if (status != PASS_UNCHANGED)
      overall = status;
  }
  arena_free(&arena);
  return overall;
}

static void print_if_asked(Unit *unit, const Pass *pass, PassStatus status) {
  bool asked = false;
  vec_each(name, &unit->options->print_after)
    asked |=
        strcmp(*name, pass->name) == 0 || (strcmp(*name, "all") == 0 && status == PASS_CHANGED);
  if (!asked)
    return;
  char *text = LLVMPrintModuleToString(unit->module);
  fprintf(unit->log, "; IR after %s\n%s", pass->name, text);
  LLVMDisposeMessage(text);
}

static bool check(Unit *unit, const Pass *pass) {
  char *problem = NULL;
  if (unit->options->verify_each &&
      LLVMVerifyModule(unit->module, LLVMReturnStatusAction, &problem))
    unit_error(unit, NULL, "internal error: pass %s broke the IR: %s", pass->name, problem);
  LLVMDisposeMessage(problem);
  const char *stale =
      !unit->error && analysis_checks_enabled(unit) ? analysis_find_stale(unit) : NULL;
  if (stale)
    unit_error(unit, NULL, "internal error: pass %s left the %s analysis stale", pass->name, stale);
  return !unit->error;
}

PassStatus run_pass(Unit *unit, const Pass *pass) {
  double start = timer_start(unit);
  PassStatus status = pass->on_module ? run_once(unit, pass, NULL) : run_on_functions(unit, pass);
  timer_report(unit, pass->name, start);
  if (status == PASS_FAILED) {
    unit_error(unit, NULL, "internal error: pass %s failed without a reason", pass->name);
    return PASS_FAILED;
  }
  print_if_asked(unit, pass, status);
  return check(unit, pass) ? status : PASS_FAILED;
}

void print_analysis(Unit *unit, const Analysis *analysis) {
  if (analysis->whole_module) {
    fprintf(unit->log, "%s of the module:\n", analysis->name);
    analysis->print(unit, analysis_get(unit, analysis, NULL), unit->log);
    return;
  }
  each_function(function, unit->module) {
    if (LLVMIsDeclaration(function))
      continue;
    fprintf(unit->log, "%s of @%s:\n", analysis->name, name_of(function));
    analysis->print(unit, analysis_get(unit, analysis, function), unit->log);
  }
}
