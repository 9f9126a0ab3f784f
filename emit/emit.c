#include "emit/emit.h"

#include "analysis/call_tree.h"
#include "emit/debug/debug.h"
#include "emit/emitter.h"
#include "emit/source_names.h"
#include "utils/llvm/extras.h"

#include <stdlib.h>

static void emit_definitions(Emitter *e) {
  debug_start(e);
  vec_each(variable, &call_tree_of(e->unit)->variables)
    if (!e->unit->error)
      e->api->variable(e, *variable);
  each_function(function, e->unit->module)
    if (!LLVMIsDeclaration(function) && !e->unit->error)
      emit_function(e, function);
}

// Only the declarations that the emitted definitions refer to.
static void emit_declarations(Emitter *e) {
  Values needed = {0};
  each_function(function, e->unit->module)
    if (LLVMIsDeclaration(function) && map_get_number(&e->constants, function) && !e->unit->error)
      vec_push(&e->module.arena, &needed, function);
  e->api->declarations(e, needed);
}

uint32_t *emit_module(Unit *unit, size_t *count, char **reflection) {
  static const ApiEmitter *const apis[] = {[API_OPENCL] = &opencl_emitter,
                                           [API_VULKAN] = &vulkan_emitter};
  Emitter emitter = {.unit = unit,
                     .api = apis[unit->target.api],
                     .module = {.unit = unit, .version = unit->target.min_version},
                     .types = types_of(unit),
                     .nontemporal_kind = llvm_nontemporal_kind(unit->llvm),
                     .decorations_kind = llvm_registered_kind(unit->llvm, "spirv.Decorations")};
  Emitter *e = &emitter;
  e->has_cache_hints =
      llvm_registered_kind(unit->llvm, CACHE_HINTS) &&
      module_allows(&e->module, grammar_by_value(&grammar_decorations, DECORATION_LOAD_CACHE));
  e->api->preamble(e);
  emit_source_names(e);
  emit_definitions(e);
  emit_declarations(e);
  vec_each(text, &unit->records.trap_texts)
    module_string(&e->module, *text);
  if (e->debug)
    debug_finish(e);
  if (!unit->error)
    e->api->entry_points(e);
  uint32_t *words = module_finish(&e->module, count);
  if (words && reflection && e->api->reflection)
    *reflection = e->api->reflection(&e->module);
  free(e->body.words.items);
  free(e->body.inserted.items);
  module_free(&e->module);
  return words;
}
