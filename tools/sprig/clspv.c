// The arguments of clspv, as clvk and PoCL pass them. To take another flag, add a row.
#include "spirv/features.h"
#include "tools/sprig/diagnostics.h"
#include "tools/sprig/source.h"
#include "utils/llvm/ir.h"

static const char usage[] =
    "usage: clspv [OPTION...] INPUT... [-o OUTPUT]\n\n"
    "This is Sprig, standing in for clspv. It compiles OpenCL C to SPIR-V for Vulkan.\n"
    "Sprig's docs/drop-ins.md lists the options that it takes.\n";

static const char *const defaults[] = {
    "target=vulkan;vulkan-version=1.1;spirv-max-version=1.0;out=a.spv",
    // The device lacks these unless -rounding-mode-rte is given.
    "lacks=shaderRoundingModeRTEFloat16;lacks=shaderRoundingModeRTEFloat32",
    "lacks=shaderRoundingModeRTEFloat64",
    // clvk fails a build that declares a capability which clspv never does.
    "no-storage-capabilities;lacks=shaderSignedZeroInfNanPreserveFloat16",
    "lacks=shaderSignedZeroInfNanPreserveFloat32;lacks=shaderSignedZeroInfNanPreserveFloat64",
};

// OpenCL C 3.0, "Features", each with the extension that clang wants to agree with it.
static const struct {
  const char *name, *twin;
} features[] = {
    {"3d_image_writes", "cl_khr_3d_image_writes"},
    {"atomic_order_acq_rel", NULL},
    {"atomic_order_seq_cst", NULL},
    {"atomic_scope_all_devices", NULL},
    {"atomic_scope_device", NULL},
    {"device_enqueue", NULL},
    {"fp64", "cl_khr_fp64"},
    {"generic_address_space", NULL},
    {"images", NULL},
    {"pipes", NULL},
    {"program_scope_global_variables", NULL},
    {"read_write_images", NULL},
    {"subgroups", "cl_khr_subgroups"},
    {"work_group_collective_functions", NULL},
};

static bool lists(Command *command, const char *list, const char *item) {
  return strstr(arena_printf(&command->arena, ",%s,", list),
                arena_printf(&command->arena, ",%s,", item));
}

// Sets the option that flag->detail names, once for each item of a list.
static void set_each(Command *command, const Flag *flag, const char *list) {
  for (char *rest = arena_printf(&command->arena, "%s", list); rest && *rest;)
    set_option(command, flag->detail, strsep(&rest, ","));
}

// Sprig keeps nothing narrower than a word in uniform buffers and push constants.
static void limit_storage(Command *command, const Flag *flag, const char *list) {
  if (lists(command, list, "ssbo"))
    set_options(command, flag, NULL);
}

static void use_native(Command *command, const Flag *flag, const char *list) {
  if (lists(command, list, "fma"))
    set_options(command, flag, NULL);
}

static void lack_half(Command *command, const Flag *flag, const char *value) {
  set_options(command, flag, value);
  set_language_extensions(command, NULL, "-cl_khr_fp16");
}

static void lack_double(Command *command, const Flag *flag, const char *value) {
  set_options(command, flag, value);
  set_language_extensions(command, NULL, "-cl_khr_fp64,-__opencl_c_fp64");
}

static void lack_images(Command *command, const Flag *flag, const char *value) {
  (void)flag, (void)value;
  tell_clang(command, "-U__IMAGE_SUPPORT__");
  set_language_extensions(command, NULL,
                          "-__opencl_c_images,-__opencl_c_read_write_images,"
                          "-__opencl_c_3d_image_writes,-cl_khr_3d_image_writes");
}

static void enable_features(Command *command, const Flag *flag, const char *list) {
  (void)flag;
  for (size_t i = 0; i < COUNT_OF(features); i++) {
    const char *name = arena_printf(&command->arena, "__opencl_c_%s", features[i].name);
    if (lists(command, list, name))
      continue;
    set_language_extensions(command, NULL, arena_printf(&command->arena, "-%s", name));
    if (features[i].twin)
      set_language_extensions(command, NULL,
                              arena_printf(&command->arena, "-%s", features[i].twin));
  }
}

static void have_fma(Command *command, const Flag *flag, const char *list) {
  (void)flag;
  for (char *rest = arena_printf(&command->arena, "%s", list); rest && *rest;)
    set_option(command, "has",
               arena_printf(&command->arena, "shaderFmaFloat%s", strsep(&rest, ",")));
}

static void round_to_nearest(Command *command, const Flag *flag, const char *list) {
  (void)flag;
  static const struct {
    const char *width;
    Feature feature;
  } widths[] = {{"16", FEATURE_NEAREST16}, {"32", FEATURE_NEAREST32}, {"64", FEATURE_NEAREST64}};
  for (size_t i = 0; i < COUNT_OF(widths); i++)
    if (lists(command, list, widths[i].width))
      command->options->lacks &= ~FEATURE_BIT(widths[i].feature);
}

static void write_bitcode(Command *command, const Flag *flag, const char *value) {
  (void)flag, (void)value;
  command->writes_bitcode = true;
}

static const Flag flags[] = {
    {"o=", set_options, "out="},
    {"x=", set_language, NULL},
    {"arch=", set_triple, NULL},
    {"output-format=spv", ignore_flag, NULL},
    {"output-format=bc", write_bitcode, NULL},
    {"output-format=", refuse_flag, "the formats are spv and bc"},
    {"h", print_help, usage},
    {"help", print_help, usage},
    {"version", print_version, NULL},

    // The device.
    {"spv-version=1.5", set_options, "spirv-max-version=1.5;vulkan-version=1.2"},
    {"spv-version=1.6", set_options, "spirv-max-version=1.6;vulkan-version=1.3"},
    {"spv-version=", set_options, "spirv-max-version=;vulkan-version=1.1"},
    {"max-pushconstant-size=", set_options, "max-push-constants="},
    {"int8=0", set_options, "lacks=shaderInt8"},
    {"fp16=0", lack_half, "lacks=shaderFloat16"},
    {"fp64=0", lack_double, "lacks=shaderFloat64"},
    {"images=0", lack_images, NULL},
    {"no-8bit-storage=", limit_storage, "lacks=storageBuffer8BitAccess"},
    {"no-16bit-storage=", limit_storage, "lacks=storageBuffer16BitAccess"},
    {"rounding-mode-rte=", round_to_nearest, NULL},
    {"denorm-preserve=", set_each, "denorm-preserve"},
    {"denorm-flush-to-zero=", set_each, "denorm-flush-to-zero"},
    {"spv-khr-fma=", have_fma, NULL},
    {"use-native-builtins=", use_native, "fused-fma"},
    {"enable-feature-macros=", enable_features, NULL},
    {"cl-arm-integer-dot-product", pass_to_clang, "-includesprig_arm_dot.h"},

    // The interface with the host.
    {"physical-storage-buffers", set_options, "physical-storage-buffers"},
    {"global-offset", set_options, "global-offset"},
    {"global-offset-push-constant", set_options, "push-global-offset"},
    {"cl-arm-non-uniform-work-group-size", set_options, "non-uniform"},
    {"uniform-workgroup-size", pass_to_clang, "-cl-uniform-work-group-size"},
    {"module-constants-in-storage-buffer", set_options, "constants-in-buffer"},
    {"pod-ubo", set_options, "scalars=uniform"},
    {"pod-pushconstant", set_options, "scalars=push"},
    {"printf-buffer-size=", set_options, "printf-buffer-size="},
    {"cl-kernel-arg-info", set_options, "kernel-info"},
    {"hack-image1d-buffer-bgra", set_options, "bgra-buffers-as-rgba"},
    {"cluster-pod-kernel-args=0", refuse_flag, "Sprig always puts scalar arguments together"},
    {"constant-args-ubo", refuse_flag, "Sprig puts constant arguments in storage buffers"},
    {"distinct-kernel-descriptor-sets", refuse_flag, "Sprig's kernels share one descriptor set"},

    // Sprig always does what these ask for.
    {"int8", ignore_flag, NULL},
    {"fp16", ignore_flag, NULL},
    {"fp64", ignore_flag, NULL},
    {"images", ignore_flag, NULL},
    {"long-vector", ignore_flag, NULL},
    {"enable-printf", ignore_flag, NULL},
    {"cluster-pod-kernel-args", ignore_flag, NULL},
    {"work-dim", ignore_flag, NULL},
    {"hack-convert-to-float", ignore_flag, NULL}, // NoContraction keeps (int)(float)i from folding
    {"hack-mul-extended", ignore_flag, NULL},     // OpUMulExtended is used only at 32 bits
    {"hack-undef", ignore_flag, NULL},
    {"hack-logical-ptrtoint", ignore_flag, NULL},
    {"hack-*", warn_of_flag, "Sprig does not have this workaround for a driver's fault"},

    // These permit an optimisation that Sprig does not make, or control clspv's own passes.
    {"cl-native-math", ignore_flag, NULL},
    {"max-ubo-size=", ignore_flag, NULL},
    {"std430-ubo-layout", ignore_flag, NULL},
    {"decorate-nonuniform", ignore_flag, NULL},
    {"rewrite-packed-structs", ignore_flag, NULL},
    {"inline-entry-points", ignore_flag, NULL},
    {"keep-unused-arguments", ignore_flag, NULL},
    {"enable-link-options", ignore_flag, NULL},
    {"relaxed-ubo-layout", ignore_flag, NULL},
    {"scalar-block-layout", ignore_flag, NULL},
    {"vec3-to-vec4", ignore_flag, NULL},
    {"no-vec3-to-vec4", ignore_flag, NULL},
    {"no-inline-single", ignore_flag, NULL},
    {"no-dra", ignore_flag, NULL},
    {"no-smsv", ignore_flag, NULL},
    {"no-zero-allocas", ignore_flag, NULL},
    {"memmove-alloca-limit=", ignore_flag, NULL},
    {"replace-physical-pointer-bitcasts", ignore_flag, NULL},
    {"enable-opaque-pointers", ignore_flag, NULL},
    {"untyped-pointers", ignore_flag, NULL},
    {0},
};

static void apply(Command *command, char ***arguments) {
  if (!apply_flag(command, flags, arguments) && !apply_flag(command, compiler_flags, arguments))
    fail("%s is not among the options of clspv that Sprig takes", **arguments);
}

// What follows the prefix in the last flag for clang that has it, or NULL.
static const char *clang_flag(const Command *command, const char *start) {
  const char *rest = NULL;
  vec_each(flag, &command->clang_flags)
    if (starts_with(*flag, start))
      rest = *flag + strlen(start);
  return rest;
}

// From OpenCL C 2.0 on, a range need not be a multiple of the group size.
static void follow_the_standard(Command *command) {
  const char *standard = clang_flag(command, "-cl-std=");
  if (standard && strncasecmp(standard, "CL1", strlen("CL1")) != 0)
    command->options->non_uniform = true;
  if (clang_flag(command, "-cl-uniform-work-group-size"))
    command->options->non_uniform = false;
}

void parse_clspv(Command *command, char **arguments) {
  command->language = "cl";
  command->triple = "spir";
  for (size_t i = 0; i < COUNT_OF(defaults); i++)
    set_options(command, &(Flag){.detail = defaults[i]}, NULL);
  tell_clang(command, "-DVULKAN=100");
  tell_clang(command, "-D__OPENCL_VERSION__=300");
  // As in clspv, OpenCL C 1.2 has no sub-group builtins, and a kernel may define its own.
  set_language_extensions(command, NULL, "-cl_intel_subgroups");
  parse_arguments(command, arguments, apply);
  follow_the_standard(command);
  if (!command->inputs.count)
    vec_push(&command->arena, &command->inputs, "-");
}
