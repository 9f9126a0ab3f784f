#include "plugin/options.h"

#include "spirv/features.h"
#include "utils/llvm/extras.h"

#include <ctype.h>
#include <limits.h>
#include <stdlib.h>

#define FIELD(kind, name) OPTION_##kind, offsetof(SprigOptions, name)
#define HEADING(scope, text) {"", NULL, OPTION_HEADING, scope, text}

// Where the options under a heading apply.
typedef enum Scope {
  FOR_OPENCL = API_OPENCL,
  FOR_VULKAN = API_VULKAN,
  FOR_BOTH,
  FOR_FILES,
  SCOPE_COUNT
} Scope;

// What sprig_options_create makes. It records which options were set, since a value may equal its
// default.
typedef struct Settings {
  SprigOptions options;
  const Option *last_given[SCOPE_COUNT];
} Settings;

const Option option_table[] = {
    HEADING(FOR_FILES, "Output"),
    {"out", "FILE", FIELD(TEXT, out), "where to write the module; - is standard output"},
    {"c-array", "NAME", FIELD(IDENTIFIER, c_array), "write the module as a C array of this name"},
    {"assembly", NULL, FIELD(SWITCH, assembly), "write the module as text, through spirv-dis"},
    {"validate", NULL, FIELD(SWITCH, validate),
     "check the module with spirv-val before writing it"},

    HEADING(FOR_BOTH, "Translation"),
    {"target", "opencl|vulkan", FIELD(CHOICE, target),
     "the API that will run it (default: opencl)"},
    {"spirv-max-version", "1.0|1.1|1.2|1.3|1.4|1.5|1.6", FIELD(CHOICE, max_version),
     "refuse what needs a later SPIR-V"},
    {"spirv-ext", "+SPV_NAME,-SPV_NAME,+all,-all", FIELD(SIGNED, extensions),
     "allow or forbid extensions, from left to right; one is used only when needed"},
    {"no-quirk", QUIRK_CHOICES, FIELD(FLAGS, no_quirks),
     "the driver does not have this fault, so leave out its workaround; may be repeated"},
    {"kernels-only", NULL, FIELD(SWITCH, kernels_only),
     "export nothing, and drop what no kernel reaches"},
    {"debug-info", "auto|none|lines|ocl-100|nonsemantic-shader-100", FIELD(CHOICE, debug_info),
     "what becomes of the module's debug info (default: the target's own format)"},

    HEADING(FOR_BOTH, "Analyses"),
    {"report", "[text|json]", FIELD(OPTIONAL, report),
     "describe each kernel's arguments, memory, live values, divergence, casts and capabilities"},
    {"warn-barriers", NULL, FIELD(SWITCH, warn_barriers),
     "warn of a barrier that only some work-items may reach"},
    {"exact", "KERNEL:ARGUMENT", FIELD(TEXTS, exact),
     "compute what is stored in this buffer without fast maths; may be repeated"},
    {"specialize", "ID=VALUE", FIELD(TEXTS, specialize),
     "fix a specialization constant, and drop the code that is then dead; may be repeated"},
    {"work-group-size", "X,Y,Z", FIELD(TEXT, work_group_size),
     "fix the work-group size of every kernel, likewise; 8x8 means 8,8"},

    HEADING(FOR_OPENCL, "OpenCL"),
    {"fp-contract", "on|off|fast", FIELD(CHOICE, contraction),
     "fuse multiplies and adds where the IR allows (default), nowhere, or anywhere"},
    {"kernel-arg-strings", NULL, FIELD(SWITCH, kernel_arg_strings),
     "keep the type names and qualifiers of kernel arguments, as strings"},
    {"allow-unknown-intrinsics", "PREFIX,...", FIELD(TEXTS, unknown_intrinsics),
     "import such intrinsics as functions when Sprig has no meaning for them"},

    HEADING(FOR_VULKAN, "Vulkan"),
    {"vulkan-version", "1.1|1.2|1.3", FIELD(CHOICE, vulkan_version),
     "the version that the device has (default: 1.3)"},
    {"lacks", FEATURE_CHOICES, FIELD(FLAGS, lacks),
     "do without this device feature, or refuse; may be repeated"},
    {"has", FEATURE_CHOICES, FIELD(FLAGS, has),
     "use this device feature, of those that are not assumed; may be repeated"},
    {"physical-storage-buffers", NULL, FIELD(SWITCH, physical_storage_buffers),
     "pointers to global memory are device addresses"},
    {"global-offset", NULL, FIELD(SWITCH, global_offset),
     "take a global offset, as specialization constants"},
    {"push-global-offset", NULL, FIELD(SWITCH, push_global_offset),
     "take a global offset, as a push constant"},
    {"non-uniform", NULL, FIELD(SWITCH, non_uniform),
     "the host may split a range into regions, each with its own group size"},
    {"scalars", "push|uniform|storage", FIELD(CHOICE, scalars),
     "where scalar arguments go (default: push constants, if they fit)"},
    {"max-push-constants", "BYTES", FIELD(NUMBER, max_push_constants),
     "the device's limit (default: 128)"},
    {"distinct-buffers", NULL, FIELD(SWITCH, distinct_buffers),
     "the host never passes one buffer as two arguments"},
    {"constants-in-buffer", NULL, FIELD(SWITCH, constants_in_buffer),
     "keep constant tables in a buffer that the host fills"},
    {"fused-fma", NULL, FIELD(SWITCH, fused_fma),
     "the device's Fma rounds once, so fma needs no emulation"},
    {"ieee-divide-sqrt", NULL, FIELD(SWITCH, ieee_divide_sqrt),
     "the device rounds quotients and roots correctly, so they need no correction"},
    {"printf-buffer-size", "BYTES", FIELD(NUMBER, printf_buffer_size),
     "the room for what a launch prints (default: 1048576)"},
    {"denorm-preserve", "16|32|64", FIELD(FLAGS, denorm_preserve),
     "make the device keep subnormal numbers of this width; may be repeated"},
    {"denorm-flush-to-zero", "16|32|64", FIELD(FLAGS, denorm_flush),
     "make the device flush them to zero; may be repeated"},
    {"kernel", "NAME", FIELD(TEXT, kernel), "translate only this kernel"},
    {"entry-name", "NAME", FIELD(TEXT, entry_name), "call the one entry point this, such as main"},
    {"first-spec-id", "N", FIELD(NUMBER, first_spec_id),
     "number specialization constants from N (default: 0)"},
    {"reflect", "FILE", FIELD(TEXT, reflect), "also write the kernels' interface as JSON"},
    {"no-storage-capabilities", NULL, FIELD(SWITCH, no_storage_capabilities),
     "leave out the capabilities for 8- and 16-bit buffers, which Int8 and Int16 make redundant "
     "and clvk rejects"},
    {"no-reflection", NULL, FIELD(SWITCH, no_reflection),
     "leave NonSemantic.ClspvReflection out of the module"},

    HEADING(FOR_BOTH, "Looking inside"),
    {"time-passes", NULL, FIELD(SWITCH, time_passes), "report each pass's CPU time"},
    {"print-after", "PASS", FIELD(TEXTS, print_after),
     "print the IR after this pass; 'all' means each one that changes it"},
    {"verify-each", NULL, FIELD(SWITCH, verify_each),
     "check the IR and the cached analyses after each pass"},
    {0},
};

const SprigOptions default_options = {.max_version = 6,
                                      .vulkan_version = 2,
                                      .max_push_constants = LEAST_PUSH_CONSTANTS,
                                      .printf_buffer_size = 1 << 20};

SprigOptions *sprig_options_create(void) {
  Settings *settings = checked_realloc(NULL, sizeof *settings);
  *settings = (Settings){.options = default_options};
  return &settings->options;
}

void sprig_options_destroy(SprigOptions *options) {
  if (options)
    arena_free(&options->arena);
  free(options);
}

static bool parse_choice(const char *choices, const char *value, unsigned *position) {
  for (unsigned i = 0; *choices; i++) {
    size_t length = strcspn(choices, "|]");
    if (length == strlen(value) && strncmp(choices, value, length) == 0) {
      *position = i;
      return true;
    }
    choices += length + (choices[length] != '\0');
  }
  return false;
}

static bool parse_optional(const char *choices, const char *value, unsigned *choice) {
  unsigned position = 0;
  if (*value && !parse_choice(choices + 1, value, &position))
    return false;
  *choice = position + 1;
  return true;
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
  case OPTION_OPTIONAL:
    return parse_optional(option->value, value, field);
  case OPTION_FLAGS:
    return parse_flag(option->value, value, field);
  case OPTION_NUMBER:
    return parse_number(value, field);
  case OPTION_HEADING:
    break;
  }
  return false;
}

const Option *option_named(const char *name) {
  for (const Option *option = option_table; option->name; option++)
    if (*name && strcmp(option->name, name) == 0)
      return option;
  return NULL;
}

bool option_needs_value(const Option *option) { return option->value && option->value[0] != '['; }

Texts option_names(Arena *arena) {
  Texts names = {0};
  for (const Option *option = option_table; option->name; option++)
    if (option->kind != OPTION_HEADING)
      vec_push(arena, &names, option->name);
  return names;
}

const char *closest_name(const Texts *names, const char *mistyped) {
  const char *closest = NULL;
  size_t least = 1 + (strlen(mistyped) + 1) / 3; // about one letter in three may be wrong
  vec_each(name, names) {
    size_t distance = llvm_edit_distance(*name, mistyped);
    if (distance < least) {
      closest = *name;
      least = distance;
    }
  }
  return closest;
}

static const char *unknown_option(Arena *arena, const char *name) {
  Texts names = option_names(arena);
  const char *closest = closest_name(&names, name);
  return closest ? arena_printf(arena, "there is no option '%s'; did you mean '%s'?", name, closest)
                 : arena_printf(arena, "there is no option '%s'", name);
}

static Scope scope_of(const Option *option) {
  while (option->kind != OPTION_HEADING)
    option--;
  return (Scope)option->field;
}

const char *options_misfit(Arena *arena, const SprigOptions *options) {
  bool is_vulkan = options->target == API_VULKAN;
  const Option *stray =
      ((const Settings *)options)->last_given[is_vulkan ? FOR_OPENCL : FOR_VULKAN];
  return stray ? arena_printf(arena, "--%s needs --target=%s", stray->name,
                              is_vulkan ? "opencl" : "vulkan")
               : NULL;
}

const char *options_set(SprigOptions *options, const char *name, const char *value) {
  const Option *option = option_named(name);
  if (!option)
    return unknown_option(&options->arena, name);
  value = value ? value : "";
  if (!store(options, option, value))
    return arena_printf(&options->arena, "option '%s' takes %s, not '%s'", name,
                        option->value ? option->value : "no value", value);
  ((Settings *)options)->last_given[scope_of(option)] = option;
  return NULL;
}

const char *sprig_options_set(SprigOptions *options, const char *name, const char *value) {
  const Option *option = option_named(name);
  if (option && scope_of(option) == FOR_FILES)
    return arena_printf(&options->arena,
                        "option '%s' is about output files, and the library writes none", name);
  return options_set(options, name, value);
}

const char *options_set_all(SprigOptions *options, const char *list, size_t length) {
  char *rest = arena_text(&options->arena, list, length);
  const char *error = NULL;
  while (rest && !error) {
    char *value = strsep(&rest, ";");
    const char *name = strsep(&value, "=");
    if (*name || value)
      error = options_set(options, name, value);
  }
  return error;
}
