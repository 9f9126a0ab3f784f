#include "tools/sprig/exact.h"

#include "analysis/exact_marks.h"
#include "lowering/tuning/passes.h"
#include "plugin/result.h"
#include "plugin/runner.h"
#include "tools/sprig/diagnostics.h"

#include <llvm-c/BitWriter.h>
#include <sys/stat.h>

bool has_exact_annotation(Command *command, LLVMModuleRef module) {
  return find_exact_marks(&command->arena, module, command->options).marked.count;
}

Bytes compile_unoptimized(Command *command, const char *input, const char *output) {
  Texts flags = command->clang_flags;
  tell_clang(command, "-Xclang=-disable-llvm-passes");
  if (!command->options->exact.count) { // a first compilation found an annotation
    struct stat status;
    if (stat(input, &status) != 0 || !S_ISREG(status.st_mode))
      fail("%s: source with annotate(\"sprig.exact\") is read twice, so it must be a file", input);
    tell_clang(command, "-w");
  }
  Bytes plain = compile_source(command, input, output);
  command->clang_flags = flags;
  return plain;
}

static void make_exact(Unit *unit, SprigResult *result, const void *detail) {
  (void)result, (void)detail;
  run_pass(unit, &exact_before_linking_pass);
}

static Bytes optimize(Command *command, const char *input, Bytes bitcode) {
  const char *level = NULL;
  vec_each(flag, &command->clang_flags)
    level = starts_with(*flag, "-O") ? *flag : level;
  // Without a level clang gives OpenCL C -O2, but not the vectorisers that its driver would add.
  const char *arguments[] = {clang_of(command),
                             clang_target(command),
                             "-c",
                             "-emit-llvm",
                             "-o-",
                             "-Wno-override-module", // another input may have been for spir64
                             "-xir",
                             "-",
                             level ? level : "-Xclang=-O2",
                             NULL};
  Bytes optimized;
  const char *error = run_program(&command->arena, arguments, &bitcode, &optimized);
  if (error)
    fail("%s: %s", input, error);
  return optimized;
}

Bytes optimize_exactly(Command *command, LLVMModuleRef linked, const char *name) {
  SprigResult *result = result_of(linked, command->options, make_exact, NULL);
  if (result->error)
    fail_at(result->position, result->error);
  sprig_result_destroy(result);
  LLVMMemoryBufferRef exact = LLVMWriteBitcodeToMemoryBuffer(linked);
  Bytes optimized =
      optimize(command, name, (Bytes){LLVMGetBufferStart(exact), LLVMGetBufferSize(exact)});
  LLVMDisposeMemoryBuffer(exact);
  return optimized;
}
