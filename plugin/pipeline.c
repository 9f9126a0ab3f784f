#include "plugin/pipeline.h"

#include "import/passes.h"
#include "lowering/build/prune.h"
#include "lowering/groups/passes.h"
#include "lowering/legalize/passes.h"
#include "lowering/libc/passes.h"
#include "lowering/opencl/passes.h"
#include "lowering/quirks/passes.h"
#include "lowering/tuning/passes.h"
#include "lowering/vulkan/passes.h"
#include "plugin/promises.h"
#include "plugin/report/report.h"
#include "plugin/runner.h"

enum { FOR_OPENCL = 1 << API_OPENCL, FOR_VULKAN = 1 << API_VULKAN, FOR_WIDENING = 2 * FOR_VULKAN };

typedef struct Step {
  unsigned targets;
  const Pass *pass;
} Step;

typedef struct Phase {
  const char *name;
  const Promise *promise; // what later phases may rely on
  const Step *steps;      // up to one without a pass
} Phase;

#define ALL(name) {FOR_OPENCL | FOR_VULKAN, &name##_pass}
#define OPENCL(name) {FOR_OPENCL, &name##_pass}
#define VULKAN(name) {FOR_VULKAN, &name##_pass}
#define WIDEN(name) {FOR_WIDENING, &name##_pass} // for a device without 8- or 16-bit integers
#define PHASE(name, ...)                                                                           \
  {                                                                                                \
    #name, &name##_promise, (const Step[]) { __VA_ARGS__, {0} }                                    \
  }

// clang-format off
static const Phase phases[] = {
    // No root reaches llvm.global.annotations or llvm.global_ctors, so they are read before prune.
    PHASE(import, ALL(reserved_names), ALL(foreign_module), ALL(variable_kernels), ALL(exact),
          ALL(personalities), ALL(constructors), ALL(prune), ALL(foreign_calls), ALL(esimd),
          ALL(fp_builtins), ALL(kernel_modes), ALL(unknown_intrinsics), ALL(builtin_variables),
          ALL(builtins_by_value), ALL(bfloat_conversions), OPENCL(matrix_calls),
          OPENCL(sampled_images), ALL(integer_samplers), ALL(unknown_builtins), ALL(formats),
          ALL(libc)),

    PHASE(specialize, ALL(specialize), ALL(check_barriers), ALL(survey)),

    PHASE(kernels, OPENCL(blocks), ALL(aliases), ALL(called_kernels), ALL(dynamic_local_memory),
          ALL(kernel_pointers), ALL(infer_spaces), ALL(early_exits),
          ALL(local_initializers), VULKAN(pointer_handles), VULKAN(sub_group_blocks),
          ALL(collectives), ALL(async_copies), ALL(sub_group_sizes), OPENCL(local_users),
          VULKAN(kernel_abi),
          VULKAN(promote), VULKAN(images), VULKAN(printf), VULKAN(contract)),

    PHASE(builtins, VULKAN(matrix_types), VULKAN(matrix_probes), ALL(atomic_builtins),
          ALL(direct_builtins), VULKAN(library_builtins), ALL(sub_group_scopes),
          VULKAN(missing_builtins), OPENCL(intel_shuffles)),

    PHASE(calls, ALL(refusals), OPENCL(variable_arrays), ALL(hints),
          ALL(indirect_calls), ALL(mismatched_calls),
          ALL(variadics), ALL(constant_expressions), OPENCL(flat_pointers), OPENCL(late_addresses),
          ALL(signatures)),

    // An expansion may use any operation that a later pass of the phase expands, and any type.
    PHASE(operations, VULKAN(sequential_fences), ALL(atomics), ALL(plain_operations),
          ALL(matrix_intrinsics), ALL(masked_intrinsics), ALL(lane_intrinsics), ALL(reductions),
          ALL(memory_intrinsics), VULKAN(library_operations), ALL(float_intrinsics),
          ALL(conversions), ALL(integer_intrinsics), ALL(bit_intrinsics), ALL(division)),

    // LLVM's builder folds new constant expressions, and deleted code leaves unlegalised callees.
    PHASE(types, ALL(aggregate_accesses), ALL(aggregates), ALL(bfloat), ALL(constant_expressions),
          ALL(bitcasts), ALL(vectors), ALL(wide_integers), ALL(booleans), ALL(odd_integers),
          ALL(long_switches), ALL(allocas), ALL(prune)),

    PHASE(memory, OPENCL(storage), OPENCL(long_arrays), ALL(constant_expressions),
          OPENCL(unaligned_accesses), VULKAN(pointers), VULKAN(matrix_accesses)),

    PHASE(widths, VULKAN(narrow), WIDEN(small_integers), WIDEN(signatures),
          WIDEN(integer_intrinsics), WIDEN(aggregates), WIDEN(bitcasts), WIDEN(odd_integers),
          WIDEN(constant_expressions)),

    // No pass from here on adds a trap or a barrier.
    PHASE(flow, VULKAN(while_loops), VULKAN(special_values), ALL(traps), VULKAN(idle_loads),
          VULKAN(idle_lanes), VULKAN(structurize)),
};
// clang-format on

const Pass *pipeline_find_pass(const char *name) {
  for (size_t i = 0; i < COUNT_OF(phases); i++)
    for (const Step *step = phases[i].steps; step->pass; step++)
      if (strcmp(step->pass->name, name) == 0)
        return step->pass;
  return NULL;
}

static bool run_phase(Unit *unit, const Phase *phase, unsigned target) {
  for (const Step *step = phase->steps; step->pass; step++)
    if (step->targets & target && run_pass(unit, step->pass) == PASS_FAILED)
      return false;
  return !unit->options->verify_each || check_promise(unit, phase->name, phase->promise);
}

bool pipeline_lower(Unit *unit) {
  vec_each(name, &unit->options->print_after)
    if (strcmp(*name, "all") != 0 && !pipeline_find_pass(*name))
      return unit_error(unit, NULL, "print-after: there is no pass '%s'", *name);
  bool widens = !target_has_width(&unit->target, 8) || !target_has_width(&unit->target, 16);
  unsigned target = 1U << unit->target.api | (widens ? FOR_WIDENING : 0);
  for (size_t i = 0; i < COUNT_OF(phases); i++)
    if (!run_phase(unit, &phases[i], target))
      return false;
  return true;
}
