// The arguments of llvm-spirv, from LLVM IR to SPIR-V and back.
#include "tools/sprig/diagnostics.h"
#include "tools/sprig/flags.h"
#include "tools/sprig/spec_constants.h"

static const char usage[] =
    "usage: llvm-spirv [OPTION...] [INPUT] [-o OUTPUT]\n\n"
    "This is Sprig, standing in for llvm-spirv. It translates LLVM IR to SPIR-V, and with -r it\n"
    "reads SPIR-V back. Sprig's docs/drop-ins.md lists the options that it takes.\n";

static const char own_format[] = "that is llvm-spirv's own format; try --spirv-tools-dis";

static void read_back(Command *command, const Flag *flag, const char *value) {
  (void)flag, (void)value;
  command->writes_bitcode = true;
}

static void list_constants(Command *command, const Flag *flag, const char *value) {
  read_back(command, flag, value);
  command->spirv->lists_only = true;
  set_option(command, "out", "-");
}

static void set_environment(Command *command, const Flag *flag, const char *value) {
  static const char *const names[] = {
      [SPELL_FRIENDLY] = "SPV-IR", [SPELL_OPENCL_1_2] = "CL1.2", [SPELL_OPENCL_2_0] = "CL2.0"};
  for (Spelling spelling = 0; spelling < COUNT_OF(names); spelling++)
    if (strcmp(value, names[spelling]) == 0) {
      command->spirv->spelling = spelling;
      return;
    }
  fail("--%s takes CL1.2, CL2.0 or SPV-IR, not '%s'", flag->detail, value);
}

static void allow_intrinsics(Command *command, const Flag *flag, const char *prefixes) {
  (void)flag;
  set_option(command, "allow-unknown-intrinsics", prefixes && *prefixes ? prefixes : "llvm.");
}

static const Flag flags[] = {
    {"o=", set_options, "out="},
    {"h", print_help, usage},
    {"help", print_help, usage},
    {"version", print_version, NULL},
    {"spirv-max-version=", set_options, "spirv-max-version="},
    {"spirv-ext=", set_options, "spirv-ext="},
    {"spirv-fp-contract=", set_options, "fp-contract="},
    {"spirv-allow-unknown-intrinsics", allow_intrinsics, NULL},
    {"spirv-allow-unknown-intrinsics=", allow_intrinsics, NULL},
    {"preserve-ocl-kernel-arg-type-metadata-through-string", set_options, "kernel-arg-strings"},
    {"spirv-tools-dis", set_options, "assembly"},

    // Debug info and other descriptions, which do not change what a kernel computes.
    {"spirv-debug-info-version=legacy", set_options, "debug-info=ocl-100"},
    {"spirv-debug-info-version=nonsemantic-shader-200", set_options,
     "debug-info=nonsemantic-shader-100"},
    {"spirv-debug-info-version=", set_options, "debug-info="},
    {"spirv-allow-extra-diexpressions", ignore_flag, NULL},
    {"spirv-preserve-auxdata", warn_of_flag,
     "Sprig does not write NonSemantic.AuxData, so a reader cannot restore LLVM's attributes"},

    // Intermediate steps of llvm-spirv, which do not change the module's meaning.
    {"spirv-lower-const-expr", ignore_flag, NULL},
    {"spirv-mem2reg", ignore_flag, NULL},
    {"spirv-replace-fmuladd-with-ocl-mad=0", refuse_flag, "llvm.fmuladd always becomes mad"},
    {"spirv-replace-fmuladd-with-ocl-mad", ignore_flag, NULL},

    // Reading SPIR-V back.
    {"r", read_back, NULL},
    {"spec-const=", add_spec_values, NULL},
    {"spec-const-info", list_constants, NULL},
    {"spirv-target-env=", set_environment, "spirv-target-env"},
    {"spirv-builtin-format=", ignore_flag, NULL},
    {"spirv-gen-kernel-arg-name-md", ignore_flag, NULL},

    {"spirv-print-report", refuse_flag, "spirv-dis shows a module's capabilities and extensions"},
    {"to-text", refuse_flag, own_format},
    {"to-binary", refuse_flag, own_format},
    {"spirv-text", refuse_flag, own_format},
    {"s", refuse_flag, "Sprig does not write llvm-spirv's regularised IR"},
    {0},
};

static void apply(Command *command, char ***arguments) {
  if (!apply_flag(command, flags, arguments))
    fail("%s is not among the options of llvm-spirv that Sprig takes", **arguments);
  // clvk does not quote its list, so the shell makes an argument of each value after the first.
  if (strncmp(**arguments + strspn(**arguments, "-"), "spec-const=", strlen("spec-const=")) == 0)
    while ((*arguments)[1] && is_spec_value((*arguments)[1]))
      add_spec_values(command, NULL, *++*arguments);
}

void parse_llvm_spirv(Command *command, char **arguments) {
  command->language = "ir";
  set_option(command, "no-libc", ""); // such a toolchain links its own
  command->spirv = arena_new(&command->arena, SpirvRequest);
  *command->spirv = (SpirvRequest){SPELL_OPENCL_1_2, .fixes_constants = true};
  parse_arguments(command, arguments, apply);
  if (!command->writes_bitcode)
    command->spirv = NULL;
  if (command->inputs.count > 1)
    fail("give one input, not both %s and %s", command->inputs.items[0], command->inputs.items[1]);
  if (!command->inputs.count)
    vec_push(&command->arena, &command->inputs, "-");
}
