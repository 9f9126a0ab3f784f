// Runs the stages that pointers.h describes.
#include "analysis/call_tree.h"
#include "analysis/matrices.h"
#include "lowering/build/edit.h"
#include "lowering/build/prune.h"
#include "lowering/vulkan/passes.h"
#include "lowering/vulkan/pointers/contents.h"

// The stages rely on meeting every definition before its uses.
static void delete_unreached(Unit *unit) {
  each_function(function, unit->module)
    if (!LLVMIsDeclaration(function) && delete_unreachable_blocks(unit, function))
      analysis_invalidate(unit, function, ASPECT_NONE);
  delete_unreached_globals(unit);
}

static bool analyze(Pointers *pointers) {
  Unit *unit = pointers->unit;
  const CallTree *tree = call_tree_of(unit);
  if (tree->recursive.count)
    return unit_error(unit, tree->recursive.items[0], "recursion is not possible on Vulkan");
  pointers->has_matrices = any_signature_has(unit, is_matrix);
  roots_open(&pointers->roots, unit);
  vec_each(root, &pointers->roots.all)
    if ((*root)->value)
      read_contents(pointers, *root);

  vec_each(kernel, &unit->records.interface.kernels)
    map_put(pointers->arena, &pointers->interface_of,
            LLVMGetNamedFunction(unit->module, kernel->name), kernel);
  Vec(InputFunction *) inputs = {0};
  uint64_t instructions = 0;
  vec_each(function, &tree->functions) {
    vec_push(pointers->arena, &inputs, survey_function(pointers, *function));
    pointers->everywhere.orders_memory |= vec_last(&inputs)->orders_memory;
    instructions += vec_last(&inputs)->size;
  }
  form_families(pointers, instructions);
  while (inputs.count && !unit->error)
    instantiate(pointers, vec_pop(&inputs));
  if (unit->error)
    return false;
  pool_escapes(pointers);
  find_identified_buffers(pointers);
  lay_out_roots(pointers);
  if (!unit->error)
    find_foreign_pointers(pointers);
  return !unit->error;
}

static bool rewrite(Pointers *pointers) {
  Unit *unit = pointers->unit;
  vec_each(instance, &pointers->instances)
    rewrite_signature(pointers, *instance);
  for (uint32_t i = 0; i < pointers->instances.count && !unit->error; i++)
    rewrite_body(pointers, pointers->instances.items[i]);
  if (!unit->error) {
    allocate_storage(pointers);
    unroll_for_registers(pointers);
    if (unit->options->checks)
      check_bounds(pointers);
  }
  pointers->top_builder = LLVMCreateBuilderInContext(unit->llvm);
  // Backwards, since a location may mention a load that is about to be replaced.
  for (uint32_t i = pointers->accesses.count; i-- && !unit->error;)
    lower_access(pointers, &pointers->accesses.items[i]);
  LLVMDisposeBuilder(pointers->top_builder);
  record_buffers(pointers);
  report_limits(pointers);
  return !unit->error;
}

static PassStatus lower_pointers(Unit *unit) {
  Pointers pointers = {.unit = unit, .arena = &unit->scratch};
  delete_unreached(unit);
  if (!analyze(&pointers) || !rewrite(&pointers))
    return PASS_FAILED;
  analysis_invalidate(unit, NULL, ASPECT_NONE);
  vec_each(instance, &pointers.instances)
    if ((*instance)->function != (*instance)->original)
      LLVMDeleteFunction((*instance)->original);
  delete_unreached_globals(unit); // the old globals
  return PASS_CHANGED;
}

const Pass pointers_pass = {.name = "pointers", .on_module = lower_pointers};
