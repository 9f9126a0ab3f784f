// The part of the report that is about the source.
#include "analysis/reach.h"
#include "analysis/uniformity/uniformity.h"
#include "plugin/report/report.h"

static const char *space_word(LLVMValueRef parameter) {
  static const char *const words[] = {
      [SPACE_GLOBAL] = "global ", [SPACE_CONSTANT] = "constant ", [SPACE_LOCAL] = "local "};
  AddressSpace space = is_pointer(LLVMTypeOf(parameter)) ? space_of(parameter) : SPACE_FUNCTION;
  return space < COUNT_OF(words) && words[space] ? words[space] : "";
}

static void note_arguments(Unit *unit, LLVMValueRef kernel) {
  Arena *scratch = &unit->scratch;
  Texts names = parameter_names(scratch, kernel);
  Values types = metadata_of(scratch, kernel, "kernel_arg_type");
  for (uint32_t i = 0; i < names.count; i++) {
    LLVMValueRef parameter = LLVMGetParam(kernel, i);
    const char *type = i < types.count ? arena_printf(scratch, "%s%s", space_word(parameter),
                                                      metadata_text(scratch, types.items[i]))
                                       : type_text(scratch, LLVMTypeOf(parameter));
    add_note(unit, NOTE_ARGUMENT, kernel, NULL,
             *names.items[i] ? names.items[i] : arena_printf(scratch, "%u", i), type);
  }
}

static void find_divergent_branches(Reach *reach, LLVMValueRef function, void *unit) {
  const FunctionUniformity *uniformity =
      LLVMIsAFunction(function) ? uniformity_of(unit, function) : NULL;
  if (!uniformity) // no kernel reaches it
    return;
  each_block(block, function) {
    LLVMValueRef branch = LLVMGetBasicBlockTerminator(block);
    if (branch_condition(branch) && variance_of(uniformity, branch))
      add_reached_fact(reach, (uintptr_t)branch, branch);
  }
}

static void note_branch(Unit *unit, LLVMValueRef kernel, LLVMValueRef branch) {
  Variance variance = variance_of(uniformity_of(unit, function_of(branch)), branch);
  add_note(unit, NOTE_BRANCH, kernel, branch, LLVMIsASwitchInst(branch) ? "switch" : "branch",
           variance == VARIES ? "between work-items" : "between sub-groups");
}

static PassStatus survey(Unit *unit) {
  if (!unit->options->report)
    return PASS_UNCHANGED;
  Arena arena = {0};
  const Reach *divergent = gather_facts(unit, &arena, find_divergent_branches, unit);
  each_function(kernel, unit->module) {
    if (!is_kernel(kernel) || LLVMIsDeclaration(kernel))
      continue;
    note_arguments(unit, kernel);
    Facts branches = facts_from(divergent, &unit->scratch, kernel);
    vec_each(branch, &branches)
      note_branch(unit, kernel, branch->detail);
    arena_reset(&unit->scratch);
  }
  arena_free(&arena);
  return PASS_UNCHANGED;
}

const Pass survey_pass = {.name = "survey", .on_module = survey};
