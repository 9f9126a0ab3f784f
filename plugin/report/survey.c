// The part of the report that is about the source.
#include "analysis/call_tree.h"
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

static void note_branches(Unit *unit, LLVMValueRef kernel, LLVMValueRef function) {
  const FunctionUniformity *uniformity = uniformity_of(unit, function);
  each_block(block, function) {
    LLVMValueRef branch = LLVMGetBasicBlockTerminator(block);
    Variance variance = branch_condition(branch) ? variance_of(uniformity, branch) : 0;
    if (variance)
      add_note(unit, NOTE_BRANCH, kernel, branch, LLVMIsASwitchInst(branch) ? "switch" : "branch",
               variance == VARIES ? "between work-items" : "between sub-groups");
  }
}

static PassStatus survey(Unit *unit) {
  if (!unit->options->report)
    return PASS_UNCHANGED;
  each_function(kernel, unit->module) {
    if (!is_kernel(kernel) || LLVMIsDeclaration(kernel))
      continue;
    note_arguments(unit, kernel);
    Values reached = call_tree_from(call_tree_of(unit), &unit->scratch, kernel);
    vec_each(global, &reached)
      if (LLVMIsAFunction(*global))
        note_branches(unit, kernel, *global);
    arena_reset(&unit->scratch);
  }
  return PASS_UNCHANGED;
}

const Pass survey_pass = {.name = "survey", .on_module = survey};
