#include "plugin/pipeline.h"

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
#include "lowering/barriers.h"
#include "lowering/builtins/passes.h"
#include "lowering/constructors/constructors.h"
#include "lowering/exact.h"
#include "lowering/kernel_modes.h"
#include "lowering/legalize/passes.h"
#include "lowering/reserved_names.h"
#include "lowering/specialize.h"
#include "lowering/traps/traps.h"
#include "lowering/vulkan/builtins/passes.h"
#include "lowering/vulkan/flow/passes.h"
#include "lowering/vulkan/groups/passes.h"
#include "lowering/vulkan/images/passes.h"
#include "lowering/vulkan/library.h"
#include "lowering/vulkan/passes.h"
#include "lowering/vulkan/printf.h"
#include "lowering/vulkan/sequential_fences.h"
#include "lowering/vulkan/special_values.h"
#include "plugin/report/report.h"
#include "plugin/runner.h"
#include "typeinfer/types.h"

enum { OPENCL = 1 << API_OPENCL, VULKAN = 1 << API_VULKAN, BOTH = OPENCL | VULKAN };
enum { WIDENING = 2 * VULKAN }; // Vulkan without 8- or 16-bit integers

static const struct {
  unsigned apis;
  const Pass *pass;
} steps[] = {
    {BOTH, &reserved_names_pass},
    {BOTH, &exact_pass}, // before any pruning, since nothing reaches llvm.global.annotations
    {BOTH, &personalities_pass},
    {BOTH, &constructors_pass}, // nothing reaches llvm.global_ctors either
    {BOTH, &prune_pass},
    {BOTH, &kernel_modes_pass},
    {BOTH, &unknown_intrinsics_pass},
    {BOTH, &builtin_variables_pass},
    {BOTH, &builtins_by_value_pass},
    {BOTH, &specialize_pass},
    {BOTH, &check_barriers_pass},
    {BOTH, &survey_pass},
    {OPENCL, &blocks_pass},
    {BOTH, &aliases_pass},
    {BOTH, &called_kernels_pass},
    {BOTH, &kernel_pointers_pass},
    {BOTH, &local_initializers_pass},
    {VULKAN, &pointer_handles_pass},
    {BOTH, &collectives_pass},
    {BOTH, &async_copies_pass},
    {VULKAN, &kernel_abi_pass},
    {VULKAN, &promote_pass},
    {VULKAN, &images_pass},
    {VULKAN, &printf_pass},
    {BOTH, &atomic_builtins_pass},
    {BOTH, &direct_builtins_pass},
    {VULKAN, &library_builtins_pass},
    {VULKAN, &missing_builtins_pass},
    {BOTH, &refusals_pass},
    {BOTH, &hints_pass},
    {BOTH, &indirect_calls_pass},
    {BOTH, &mismatched_calls_pass},
    {BOTH, &variadics_pass},
    {BOTH, &constant_expressions_pass},
    {OPENCL, &flat_pointers_pass},
    {OPENCL, &late_addresses_pass},
    {BOTH, &signatures_pass},
    {VULKAN, &sequential_fences_pass},
    {BOTH, &atomics_pass},
    {BOTH, &plain_operations_pass},
    {BOTH, &matrix_intrinsics_pass},
    {BOTH, &masked_intrinsics_pass},
    {BOTH, &lane_intrinsics_pass},
    {BOTH, &reductions_pass},
    {BOTH, &memory_intrinsics_pass},
    {VULKAN, &library_operations_pass},
    {BOTH, &float_intrinsics_pass},
    {BOTH, &conversions_pass},
    {BOTH, &integer_intrinsics_pass},
    {BOTH, &bit_intrinsics_pass},
    {BOTH, &division_pass},
    {BOTH, &aggregate_accesses_pass},
    {BOTH, &aggregates_pass},
    {BOTH, &bfloat_pass},
    {BOTH, &constant_expressions_pass}, // the builder folds what it can into new ones
    {BOTH, &bitcasts_pass},
    {BOTH, &vectors_pass},
    {BOTH, &wide_integers_pass},
    {BOTH, &booleans_pass},
    {BOTH, &odd_integers_pass},
    {BOTH, &long_switches_pass},
    {BOTH, &allocas_pass},
    {BOTH, &prune_pass}, // what only deleted code referred to has not been legalised
    {OPENCL, &storage_pass},
    {OPENCL, &long_arrays_pass},
    {BOTH, &constant_expressions_pass},
    {OPENCL, &unaligned_accesses_pass},
    {VULKAN, &pointers_pass},
    {VULKAN, &narrow_pass},
    {WIDENING, &small_integers_pass},
    {WIDENING, &signatures_pass},
    {WIDENING, &integer_intrinsics_pass},
    {WIDENING, &aggregates_pass},
    {WIDENING, &bitcasts_pass},
    {WIDENING, &odd_integers_pass},
    {VULKAN, &special_values_pass},
    {BOTH, &traps_pass}, // after every pass that adds a trap or a barrier
    {VULKAN, &idle_lanes_pass},
    {VULKAN, &structurize_pass},
};

// What print<sprig-NAME> can show.
static const Analysis *const analyses[] = {
    &call_tree_analysis,  &cfg_analysis,         &deps_analysis,       &needs_analysis,
    &types_analysis,      &convergence_analysis, &dominators_analysis, &frontiers_analysis,
    &liveness_analysis,   &loops_analysis,       &regions_analysis,    &lanes_analysis,
    &live_lanes_analysis, &control_analysis,     &uniformity_analysis, &exact_analysis,
    &constants_analysis,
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
  const Target *target = &unit->target;
  bool widens = !target_has_width(target, 8) || !target_has_width(target, 16);
  unsigned chosen = 1U << target->api | (widens ? WIDENING : 0);
  for (size_t i = 0; i < COUNT_OF(steps); i++)
    if (steps[i].apis & chosen && run_pass(unit, steps[i].pass) == PASS_FAILED)
      return false;
  return true;
}
