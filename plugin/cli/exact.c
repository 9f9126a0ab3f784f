#include "plugin/cli/exact.h"

#include "analysis/exact_marks.h"
#include "lowering/exact.h"
#include "plugin/cli/diagnostics.h"
#include "plugin/reader.h"
#include "plugin/result.h"
#include "plugin/runner.h"

#include <llvm-c/BitWriter.h>
#include <sys/stat.h>

bool has_exact_annotation(Command *command, LLVMModuleRef module, const char *input) {
  if (!find_exact_marks(&command->arena, module, command->options).marked.count)
    return false;
  struct stat status;
  if (stat(input, &status) != 0 || !S_ISREG(status.st_mode))
    fail("%s: source with annotate(\"sprig.exact\") is read twice, so it must be a file", input);
  return true;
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

Bytes compile_exactly(Command *command, const char *input, const char *output) {
  Texts flags = command->clang_flags;
  vec_push(&command->arena, &command->clang_flags, "-Xclang=-disable-llvm-passes");
  if (!command->options->exact.count) // it has had its say
    vec_push(&command->arena, &command->clang_flags, "-w");
  Bytes plain = compile_source(command, input, output);
  command->clang_flags = flags;

  Reading reading = {.name = input, .bytes = plain.start, .size = plain.size};
  LLVMModuleRef module = read_module(&command->arena, command->context, &reading);
  if (!module)
    fail_at(reading.position, reading.error);
  SprigResult *result = result_of(module, command->options, make_exact, NULL);
  if (result->error)
    fail_at(result->position, result->error);
  sprig_result_destroy(result);
  LLVMMemoryBufferRef exact = LLVMWriteBitcodeToMemoryBuffer(module);
  Bytes optimized =
      optimize(command, input, (Bytes){LLVMGetBufferStart(exact), LLVMGetBufferSize(exact)});
  LLVMDisposeMemoryBuffer(exact);
  return optimized;
}
