#include "plugin/pipeline.h"

#include "analysis/call_tree.h"
#include "analysis/cfg.h"
#include "analysis/convergence.h"
#include "analysis/liveness.h"
#include "analysis/loops.h"
#include "analysis/regions.h"
#include "lowering/builtins/passes.h"
#include "lowering/vulkan/flow/passes.h"
#include "plugin/runner.h"
#include "typeinfer/types.h"

enum { OPENCL = 1 << API_OPENCL, VULKAN = 1 << API_VULKAN, BOTH = OPENCL | VULKAN };

static const struct {
  unsigned apis;
  const Pass *pass;
} steps[] = {
    {BOTH, &prune_pass},
    {BOTH, &atomic_builtins_pass},
    {VULKAN, &drop_unreachable_pass},
    {VULKAN, &structurize_pass},
};

// What print<sprig-NAME> can show.
static const Analysis *const analyses[] = {
    &call_tree_analysis,   &cfg_analysis,        &types_analysis,
    &convergence_analysis, &dominators_analysis, &frontiers_analysis,
    &liveness_analysis,    &loops_analysis,      &regions_analysis,
};

const Pass *pipeline_find_pass(const char *name) {
  for (size_t i = 0; i < COUNT_OF(steps); i++)
    if (strcmp(steps[i].pass->name, name) == 0)
      return steps[i].pass;
  return NULL;
}

const Analysis *pipeline_find_analysis(const char *name) {
  for (size_t i = 0; i < COUNT_OF(analyses); i++)
    if (strcmp(analyses[i]->name, name) == 0)
      return analyses[i];
  return NULL;
}

bool pipeline_lower(Unit *unit) {
  vec_each(name, &unit->options->print_after)
    if (strcmp(*name, "all") != 0 && !pipeline_find_pass(*name))
      return unit_error(unit, NULL, "print-after: there is no pass '%s'", *name);
  for (size_t i = 0; i < COUNT_OF(steps); i++)
    if (steps[i].apis & 1U << unit->target.api && run_pass(unit, steps[i].pass) == PASS_FAILED)
      return false;
  return true;
}
