// The arguments of llvm-spirv, from LLVM IR to SPIR-V.
#include "tools/sprig/diagnostics.h"
#include "tools/sprig/flags.h"

static const char usage[] =
    "usage: llvm-spirv [OPTION...] [INPUT] [-o OUTPUT]\n\n"
    "This is Sprig, standing in for llvm-spirv. It translates LLVM IR to SPIR-V, and does not\n"
    "read SPIR-V back (-r). Sprig's docs/drop-ins.md lists the options that it takes.\n";

static const char reads_spirv[] = "Sprig translates LLVM IR to SPIR-V only, and does not read "
                                  "SPIR-V back; use the real llvm-spirv for that";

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

    // llvm-spirv itself heeds these only when it reads SPIR-V.
    {"spirv-target-env=", ignore_flag, NULL},
    {"spirv-builtin-format=", ignore_flag, NULL},
    {"spirv-gen-kernel-arg-name-md", ignore_flag, NULL},

    {"r", refuse_flag, reads_spirv},
    {"spec-const=", refuse_flag, reads_spirv},
    {"spec-const-info", refuse_flag, reads_spirv},
    {"spirv-print-report", refuse_flag, reads_spirv},
    {"to-text", refuse_flag, reads_spirv},
    {"to-binary", refuse_flag, reads_spirv},
    {"spirv-text", refuse_flag, "that is llvm-spirv's own format; try --spirv-tools-dis"},
    {"s", refuse_flag, "Sprig does not write llvm-spirv's regularised IR"},
    {0},
};

static void apply(Command *command, char ***arguments) {
  if (!apply_flag(command, flags, arguments))
    fail("%s is not among the options of llvm-spirv that Sprig takes", **arguments);
}

void parse_llvm_spirv(Command *command, char **arguments) {
  command->language = "ir";
  set_option(command, "no-libc", ""); // such a toolchain links its own
  parse_arguments(command, arguments, apply);
  if (command->inputs.count > 1)
    fail("give one input, not both %s and %s", command->inputs.items[0], command->inputs.items[1]);
  if (!command->inputs.count)
    vec_push(&command->arena, &command->inputs, "-");
}
