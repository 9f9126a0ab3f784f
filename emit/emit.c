#include "emit/emit.h"

#include "analysis/call_tree.h"
#include "emit/debug/debug.h"
#include "emit/vulkan/vulkan.h"
#include "utils/llvm/extras.h"

#include <stdlib.h>

static void emit_definitions(Emitter *e) {
  debug_start(e);
  vec_each(variable, &call_tree_of(e->unit)->variables)
    if (!e->unit->error)
      (e->unit->target.physical ? emit_variable : emit_shader_variable)(e, *variable);
  each_function(function, e->unit->module)
    if (!LLVMIsDeclaration(function) && !e->unit->error)
      emit_function(e, function);
}

// Those that the definitions turned out to need.
static void emit_declarations(Emitter *e) {
  Values needed = {0};
  each_function(function, e->unit->module)
    if (LLVMIsDeclaration(function) && map_get_number(&e->constants, function) && !e->unit->error)
      vec_push(&e->module.arena, &needed, function);
  if (!e->unit->target.links)
    link_library(e, needed);
  else
    vec_each(function, &needed)
      emit_function(e, *function);
}

uint32_t *emit_module(Unit *unit, size_t *count, char **reflection) {
  Emitter emitter = {.unit = unit,
                     .module = {.unit = unit, .version = unit->target.min_version},
                     .types = types_of(unit),
                     .nontemporal_kind = llvm_nontemporal_kind(unit->llvm),
                     .decorations_kind = llvm_registered_kind(unit->llvm, "spirv.Decorations")};
  Emitter *e = &emitter;
  bool vulkan = unit->target.api == API_VULKAN;
  (vulkan ? emit_vulkan_preamble : emit_opencl_preamble)(e);
  emit_definitions(e);
  emit_declarations(e);
  if (e->debug)
    debug_finish(e);
  if (!unit->error)
    (vulkan ? emit_vulkan_entry_points : emit_opencl_entry_points)(e);
  uint32_t *words = module_finish(&e->module, count);
  if (words && vulkan && reflection)
    *reflection = reflection_json(&e->module);
  free(e->body.words.items);
  free(e->body.inserted.items);
  module_free(&e->module);
  return words;
}
