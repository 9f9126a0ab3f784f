#include "plugin/options.h"

#include "utils/features.h"

#include <ctype.h>
#include <limits.h>
#include <stdlib.h>

#define FIELD(kind, name) OPTION_##kind, offsetof(SprigOptions, name)

const Option option_table[] = {
    {"out", "FILE", FIELD(TEXT, out), "where to write the module; - is standard output"},
    {"c-array", "NAME", FIELD(IDENTIFIER, c_array), "write the module as a C array of this name"},
    {"target", "opencl|vulkan", FIELD(CHOICE, target),
     "the API that will run it (default: opencl)"},
    {"spirv-max-version", "1.0|1.1|1.2|1.3|1.4|1.5|1.6", FIELD(CHOICE, max_version),
     "refuse what needs a later SPIR-V"},
    {"spirv-ext", "+SPV_NAME,-SPV_NAME,+all,-all", FIELD(SIGNED, extensions),
     "allow or forbid extensions, from left to right; one is used only when needed"},
    {"kernels-only", NULL, FIELD(SWITCH, kernels_only),
     "export nothing, and drop what no kernel reaches"},
    {"fp-contract", "on|off|fast", FIELD(CHOICE, contraction),
     "OpenCL: fuse multiplies and adds where the IR allows (default), nowhere, or anywhere"},
    {"kernel-arg-strings", NULL, FIELD(SWITCH, kernel_arg_strings),
     "OpenCL: keep the type names and qualifiers of kernel arguments, as strings"},
    {"allow-unknown-intrinsics", "PREFIX,...", FIELD(TEXTS, unknown_intrinsics),
     "OpenCL: import such intrinsics as functions when Sprig has no meaning for them"},

    {"debug-info", "auto|none|lines|ocl-100|nonsemantic-shader-100", FIELD(CHOICE, debug_info),
     "what becomes of the module's debug info (default: the target's own format)"},

    {"vulkan-version", "1.1|1.2|1.3", FIELD(CHOICE, vulkan_version),
     "Vulkan: the version that the device has (default: 1.3)"},
    {"lacks", FEATURE_CHOICES, FIELD(FLAGS, lacks),
     "Vulkan: do without this device feature, or refuse; may be repeated"},
    {"physical-storage-buffers", NULL, FIELD(SWITCH, physical_storage_buffers),
     "Vulkan: pointers to global memory are device addresses"},
    {"global-offset", NULL, FIELD(SWITCH, global_offset),
     "Vulkan: take a global offset, as specialization constants"},
    {"push-global-offset", NULL, FIELD(SWITCH, push_global_offset),
     "Vulkan: take a global offset, as a push constant"},
    {"non-uniform", NULL, FIELD(SWITCH, non_uniform),
     "Vulkan: the host may split a range into regions, each with its own group size"},
    {"scalars", "push|uniform|storage", FIELD(CHOICE, scalars),
     "Vulkan: where scalar arguments go (default: push constants, if they fit)"},
    {"max-push-constants", "BYTES", FIELD(NUMBER, max_push_constants),
     "Vulkan: the device's limit (default: 128)"},
    {"constants-in-buffer", NULL, FIELD(SWITCH, constants_in_buffer),
     "Vulkan: keep constant tables in a buffer that the host fills"},
    {"fused-fma", NULL, FIELD(SWITCH, fused_fma),
     "Vulkan: the device's Fma rounds once, so fma needs no emulation"},
    {"ieee-divide-sqrt", NULL, FIELD(SWITCH, ieee_divide_sqrt),
     "Vulkan: the device rounds quotients and roots correctly, so they need no correction"},
    {"kernel", "NAME", FIELD(TEXT, kernel), "Vulkan: translate only this kernel"},
    {"entry-name", "NAME", FIELD(TEXT, entry_name),
     "Vulkan: call the one entry point this, such as main"},
    {"first-spec-id", "N", FIELD(NUMBER, first_spec_id),
     "Vulkan: number specialization constants from N (default: 0)"},
    {"reflect", "FILE", FIELD(TEXT, reflect), "Vulkan: also write the kernels' interface as JSON"},
    {"no-reflection", NULL, FIELD(SWITCH, no_reflection),
     "Vulkan: leave NonSemantic.ClspvReflection out of the module"},

    {"time-passes", NULL, FIELD(SWITCH, time_passes), "report each pass's CPU time"},
    {"print-after", "PASS", FIELD(TEXTS, print_after),
     "print the IR after this pass; 'all' means each one that changes it"},
    {"verify-each", NULL, FIELD(SWITCH, verify_each),
     "check the IR and the cached analyses after each pass"},
    {0},
};

const SprigOptions default_options = {
    .max_version = 6, .vulkan_version = 2, .max_push_constants = 128};

SprigOptions *sprig_options_create(void) {
  SprigOptions *options = checked_realloc(NULL, sizeof *options);
  *options = default_options;
  return options;
}

void sprig_options_destroy(SprigOptions *options) {
  if (options)
    arena_free(&options->arena);
  free(options);
}

static bool parse_choice(const char *choices, const char *value, unsigned *position) {
  for (unsigned i = 0; *choices; i++) {
    size_t length = strcspn(choices, "|");
    if (length == strlen(value) && strncmp(choices, value, length) == 0) {
      *position = i;
      return true;
    }
    choices += length + (choices[length] == '|');
  }
  return false;
}

static bool parse_flag(const char *choices, const char *value, unsigned *flags) {
  unsigned position;
  if (!parse_choice(choices, value, &position))
    return false;
  *flags |= 1U << position;
  return true;
}

static bool is_identifier(const char *text) {
  for (const char *at = text; *at; at++)
    if (!isalnum((unsigned char)*at) && *at != '_')
      return false;
  return *text && !isdigit((unsigned char)*text);
}

static bool parse_number(const char *value, unsigned *number) {
  char *end;
  unsigned long long parsed = strtoull(value, &end, 10);
  if (!isdigit((unsigned char)*value) || *end || parsed > UINT_MAX)
    return false;
  *number = (unsigned)parsed;
  return true;
}

// Any SPV_ name will do: toolchains pass long lists, of which Sprig can use only a few.
static bool parse_extensions(Arena *arena, const char *value, Texts *extensions) {
  for (char *rest = arena_text(arena, value, strlen(value)); rest;) {
    const char *item = strsep(&rest, ",");
    if (!*item)
      continue;
    if (!strchr("+-", *item) || (strncmp(item + 1, "SPV_", 4) != 0 && strcmp(item + 1, "all") != 0))
      return false;
    vec_push(arena, extensions, item);
  }
  return true;
}

static bool store(SprigOptions *options, const Option *option, const char *value) {
  void *field = (char *)options + option->field;
  const char *text = arena_text(&options->arena, value, strlen(value));
  switch (option->kind) {
  case OPTION_SWITCH:
    *(bool *)field = true;
    return !*value;
  case OPTION_TEXT:
    *(const char **)field = text;
    return *value;
  case OPTION_IDENTIFIER:
    *(const char **)field = text;
    return is_identifier(value);
  case OPTION_TEXTS:
    vec_push(&options->arena, (Texts *)field, text);
    return *value;
  case OPTION_SIGNED:
    return parse_extensions(&options->arena, value, field);
  case OPTION_CHOICE:
    return parse_choice(option->value, value, field);
  case OPTION_FLAGS:
    return parse_flag(option->value, value, field);
  case OPTION_NUMBER:
    return parse_number(value, field);
  }
  return false;
}

const char *sprig_options_set(SprigOptions *options, const char *name, const char *value) {
  const Option *option = option_table;
  while (option->name && strcmp(option->name, name) != 0)
    option++;
  if (!option->name)
    return arena_printf(&options->arena, "there is no option '%s'", name);
  value = value ? value : "";
  if (store(options, option, value))
    return NULL;
  return arena_printf(&options->arena, "option '%s' takes %s, not '%s'", name,
                      option->value ? option->value : "no value", value);
}

const char *options_set_all(SprigOptions *options, const char *list, size_t length) {
  char *rest = arena_text(&options->arena, list, length);
  const char *error = NULL;
  while (rest && !error) {
    char *value = strsep(&rest, ";");
    const char *name = strsep(&value, "=");
    if (*name || value)
      error = sprig_options_set(options, name, value);
  }
  return error;
}
