#include "plugin/analyses.h"

#include "analysis/call_tree.h"
#include "analysis/cfg.h"
#include "analysis/constants.h"
#include "analysis/convergence.h"
#include "analysis/exact.h"
#include "analysis/live_lanes.h"
#include "analysis/liveness.h"
#include "analysis/loops.h"
#include "analysis/needs.h"
#include "analysis/regions.h"
#include "analysis/uniformity/uniformity.h"
#include "emit/emit.h"
#include "typeinfer/types.h"

static const Analysis *const analyses[] = {
    &call_tree_analysis,  &cfg_analysis,         &deps_analysis,       &needs_analysis,
    &types_analysis,      &convergence_analysis, &dominators_analysis, &frontiers_analysis,
    &liveness_analysis,   &loops_analysis,       &regions_analysis,    &lanes_analysis,
    &live_lanes_analysis, &control_analysis,     &uniformity_analysis, &exact_analysis,
    &constants_analysis,
};

const Analysis *find_analysis(const char *name) {
  for (size_t i = 0; i < COUNT_OF(analyses); i++)
    if (strcmp(analyses[i]->name, name) == 0)
      return analyses[i];
  return NULL;
}
