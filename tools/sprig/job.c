// One job: from the inputs to one output file.
#include "plugin/output.h"
#include "plugin/result.h"
#include "tools/sprig/diagnostics.h"
#include "tools/sprig/files.h"
#include "tools/sprig/input.h"
#include "tools/sprig/source.h"

#include <llvm-c/BitWriter.h>
#include <sys/stat.h>

const char *output_beside(Command *command, const char *input) {
  if (strcmp(input, "-") == 0)
    return input;
  const SprigOptions *options = command->options;
  const char *suffix = command->spirv      ? "bc"
                       : options->assembly ? "spvasm"
                       : options->c_array  ? "h"
                                           : "spv";
  const char *name = basename(input), *dot = strrchr(name, '.');
  size_t stem = dot && dot != name ? (size_t)(dot - input) : strlen(input);
  if (strcmp(suffix, "spv") == 0 && strcmp(input + stem, ".spv") == 0)
    suffix = target_for(options).api == API_VULKAN ? "vulkan.spv" : "opencl.spv";
  return arena_printf(&command->arena, "%.*s.%s", (int)stem, input, suffix);
}

static void protect_inputs(const Command *command, const char *output) {
  struct stat out, in;
  if (!output || stat(output, &out) != 0 || !S_ISREG(out.st_mode))
    return;
  vec_each(input, &command->inputs)
    if (stat(*input, &in) == 0 && in.st_dev == out.st_dev && in.st_ino == out.st_ino)
      fail("%s is an input, and would be overwritten; name another output", output);
}

static bool can_compile_again(const Command *command) {
  bool any = false;
  vec_each(input, &command->inputs) {
    if (!is_regular_file(*input))
      return false;
    any |= is_source(command, *input);
  }
  return any;
}

// Line tables would slow every translation, so source gets them only to place an error.
static SprigResult *with_position(Command *command, const char *output, SprigResult *failed) {
  if (failed->position.file || !can_compile_again(command))
    return failed;
  tell_clang(command, "-gline-tables-only");
  tell_clang(command, "-w");
  SprigResult *again = sprig_translate(load_inputs(command, output), command->options);
  bool has_position = again->position.file;
  sprig_result_destroy(has_position ? failed : again);
  return has_position ? again : failed;
}

static void add_report(Command *command, Outputs *outputs, const char *report) {
  const char *path = "-";
  vec_each(other, outputs)
    path = output_is_standard(other->path) ? NULL : path;
  outputs_add(&command->arena, outputs, "the report", path, bytes_of_text(report));
}

static const char *write_outputs(Command *command, Outputs *outputs, const char *output,
                                 Bytes module, const char *report) {
  outputs_add(&command->arena, outputs, "the module", output, module);
  if (command->depfile)
    outputs_add(&command->arena, outputs, "the depfile", command->depfile, command->dependencies);
  if (report)
    add_report(command, outputs, report);
  return outputs_write(&command->arena, outputs);
}

static const char *translate(Command *command, LLVMModuleRef module, const char *output) {
  SprigResult *result = sprig_translate(module, command->options);
  fputs(sprig_result_log(result), stderr);
  vec_each(warning, &result->warnings)
    warn("%s", *warning);
  if (result->error) {
    result = with_position(command, output, result);
    fail_at(result->position, result->error);
  }
  Outputs outputs = {0};
  Bytes bytes;
  const char *error = output_prepare(&command->arena, result, command->options, &outputs, &bytes);
  if (!error)
    error = write_outputs(command, &outputs, output, bytes, result->report);
  sprig_result_destroy(result);
  return error;
}

static const char *write_bitcode(Command *command, LLVMModuleRef module, const char *output) {
  LLVMMemoryBufferRef bitcode = LLVMWriteBitcodeToMemoryBuffer(module);
  const char *error = write_outputs(command, &(Outputs){0}, output, bytes_in(bitcode), NULL);
  LLVMDisposeMemoryBuffer(bitcode);
  return error;
}

// The report and the warnings name source lines. The module gets debug info only if the user asks.
static void ask_for_lines(Command *command) {
  SprigOptions *options = command->options;
  bool is_needed = (options->report || options->warn_barriers) && !command->writes_bitcode;
  vec_each(flag, &command->clang_flags)
    is_needed &= !starts_with(*flag, "-g");
  vec_each(input, &command->inputs)
    is_needed &= is_source(command, *input);
  if (!is_needed)
    return;
  vec_push(&command->arena, &command->clang_flags, "-gline-tables-only");
  vec_push(&command->arena, &command->clang_flags, "-fdebug-compilation-dir=."); // names as given
  options->debug_info = DEBUG_NONE;
}

void run_job(Command *command, const char *output) {
  protect_inputs(command, output);
  protect_inputs(command, command->options->reflect);
  protect_inputs(command, command->depfile);
  ask_for_lines(command);
  LLVMModuleRef module = load_inputs(command, output);
  const char *error = command->writes_bitcode ? write_bitcode(command, module, output)
                                              : translate(command, module, output);
  if (error)
    fail("%s", error);
  finish(0);
}
