// Under verify-each, the runner names a pass that breaks the IR or leaves an analysis stale.
#include "analysis/cfg.h"
#include "plugin/options.h"
#include "plugin/reader.h"
#include "plugin/result.h"
#include "plugin/runner.h"

#include <assert.h>

static const char diamond[] = "target triple = \"spirv64\"\n"
                              "define spir_kernel void @k(i1 %c) {\n"
                              "  br i1 %c, label %a, label %b\n"
                              "a:\n  br label %b\n"
                              "b:\n  ret void\n}\n";

static PassStatus redirect_an_edge(Unit *unit, LLVMValueRef function) {
  cfg_of(unit, function);
  LLVMValueRef branch = LLVMGetBasicBlockTerminator(LLVMGetEntryBasicBlock(function));
  LLVMSetSuccessor(branch, 1, LLVMGetSuccessor(branch, 0));
  return PASS_CHANGED;
}

static PassStatus deny_the_change(Unit *unit, LLVMValueRef function) {
  redirect_an_edge(unit, function);
  return PASS_UNCHANGED;
}

static PassStatus remove_the_return(Unit *unit, LLVMValueRef function) {
  (void)unit;
  LLVMInstructionEraseFromParent(LLVMGetBasicBlockTerminator(LLVMGetLastBasicBlock(function)));
  return PASS_CHANGED;
}

static void run(Unit *unit, SprigResult *result, const void *pass) {
  (void)result;
  run_pass(unit, pass);
}

static void expect(Pass pass, const char *error) {
  SprigOptions *options = sprig_options_create();
  assert(!sprig_options_set(options, "verify-each", NULL));
  LLVMContextRef context = LLVMContextCreate();
  Reading reading = {.name = "diamond", .bytes = diamond, .size = strlen(diamond)};
  SprigResult *result =
      result_of(read_module(&options->arena, context, &reading), options, run, &pass);
  assert(error ? result->error && strstr(result->error, error) : !result->error);
  sprig_result_destroy(result);
  LLVMContextDispose(context);
  sprig_options_destroy(options);
}

int main(void) {
  expect((Pass){.name = "honest", .on_function = redirect_an_edge}, NULL);
  expect((Pass){.name = "boastful", .keeps = ASPECT_BLOCKS, .on_function = redirect_an_edge},
         "pass boastful left the cfg analysis stale");
  expect((Pass){.name = "quiet", .on_function = deny_the_change},
         "pass quiet left the cfg analysis stale");
  expect((Pass){.name = "careless", .on_function = remove_the_return},
         "pass careless broke the IR");
  return 0;
}
