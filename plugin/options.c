#include "plugin/options.h"

#include "plugin/profiles.h"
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
  Vec(const Option *) given;
  SprigOptions *profile; // options.device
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
    {"device", "NAME|FILE", FIELD(DEVICE, device),
     "take the target, features, limits, arithmetic and quirks from a profile, which other "
     "options override"},
    {"spirv-max-version", "1.0|1.1|1.2|1.3|1.4|1.5|1.6", FIELD(CHOICE, max_version),
     "refuse what needs a later SPIR-V"},
    {"spirv-ext", "+SPV_NAME,-SPV_NAME,+all,-all", FIELD(SIGNED, extensions),
     "allow or forbid extensions, from left to right; one is used only when needed"},
    {"no-quirk", QUIRK_CHOICES, FIELD(FLAGS, no_quirks),
     "the driver does not have this fault, so leave out its workaround; may be repeated"},
    {"quirk", QUIRK_CHOICES, FIELD(FLAGS, quirks),
     "the driver has this fault, whatever the profile or the host says; may be repeated"},
    {"kernels-only", NULL, FIELD(SWITCH, kernels_only),
     "export nothing, and drop what no kernel reaches"},
    {"kernel", "NAME", FIELD(TEXT, kernel),
     "translate only this kernel, named by its symbol or as in C++"},
    {"variable-kernels", NULL, FIELD(SWITCH, variable_kernels),
     "add a kernel that reads and writes each variable that the host may set"},
    {"heap-size", "BYTES", FIELD(NUMBER, heap_size),
     "the room for malloc and new, in a module that calls them (default: 8388608)"},
    {"report-traps", NULL, FIELD(SWITCH, report_traps),
     "record the first trap or failed assert, for the host to report"},
    {"no-libc", NULL, FIELD(SWITCH, no_libc),
     "do not supply malloc, strlen, sinf and the like; on OpenCL they stay imports"},
    {"kernel-arg-strings", NULL, FIELD(SWITCH, kernel_arg_strings),
     "keep the type names and qualifiers of kernel arguments, as strings"},
    {"debug-info", "auto|none|lines|ocl-100|nonsemantic-shader-100", FIELD(CHOICE, debug_info),
     "what becomes of the module's debug info (default: the target's own format)"},

    HEADING(FOR_BOTH, "Analyses"),
    {"report", "[text|json]", FIELD(OPTIONAL, report),
     "describe each kernel's arguments, memory, live values, divergence, casts and capabilities"},
    {"warn-barriers", NULL, FIELD(SWITCH, warn_barriers),
     "warn of a barrier that only some work-items may reach"},
    {"exact", "KERNEL:ARGUMENT", FIELD(TEXTS, exact),
     "compute what is stored in this buffer without fast maths; may be repeated"},
    {"fp-contract", "on|off|fast", FIELD(CHOICE, contraction),
     "fuse multiplies and adds where the IR allows (default), nowhere, or anywhere"},
    {"specialize", "ID=VALUE", FIELD(TEXTS, specialize),
     "fix a specialization constant, and drop the code that is then dead; may be repeated"},
    {"work-group-size", "X,Y,Z", FIELD(TEXT, work_group_size),
     "fix the work-group size of every kernel, likewise; 8x8 means 8,8"},

    HEADING(FOR_OPENCL, "OpenCL"),
    {"allow-unknown-intrinsics", "PREFIX,...", FIELD(TEXTS, unknown_intrinsics),
     "import such intrinsics as functions when Sprig has no meaning for them"},
    {"max-parameters", "N", FIELD(NUMBER, max_parameters),
     "how many the driver lets a function have (default: 255, which is all that SPIR-V promises)"},

    HEADING(FOR_VULKAN, "Vulkan"),
    {"vulkan-version", "1.1|1.2|1.3", FIELD(CHOICE, vulkan_version),
     "the version that the device has (default: 1.3)"},
    {"lacks", FEATURE_CHOICES, FIELD(FEATURES, lacks),
     "do without this device feature, or refuse; may be repeated"},
    {"has", FEATURE_CHOICES, FIELD(FEATURES, has),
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
    {"sub-group-sizes", "MIN,MAX", FIELD(SIZES, sub_group_sizes),
     "the device offers each power of two in this range (default: unknown)"},
    {"constants-in-buffer", NULL, FIELD(SWITCH, constants_in_buffer),
     "keep constant tables in a buffer that the host fills"},
    {"fused-fma", "[16|32|64]", FIELD(SOME_FLAGS, fused_fma),
     "the device's Fma rounds once, at this width or at all, so fma needs no emulation"},
    {"no-fused-fma", "[16|32|64]", FIELD(SOME_FLAGS, no_fused_fma),
     "it does not, whatever the profile or the host says"},
    {"ieee-divide-sqrt", "[16|32|64]", FIELD(SOME_FLAGS, ieee_divide_sqrt),
     "the device rounds quotients and roots correctly, so they need no correction"},
    {"no-ieee-divide-sqrt", "[16|32|64]", FIELD(SOME_FLAGS, no_ieee_divide_sqrt),
     "it does not, whatever the profile or the host says"},
    {"printf-buffer-size", "BYTES", FIELD(NUMBER, printf_buffer_size),
     "the room for what a launch prints (default: 1048576)"},
    {"check", "bounds", FIELD(FLAGS, checks),
     "test every access to memory, and report the first bad one as a trap"},
    {"denorm-preserve", "16|32|64", FIELD(FLAGS, denorm_preserve),
     "make the device keep subnormal numbers of this width; may be repeated"},
    {"denorm-flush-to-zero", "16|32|64", FIELD(FLAGS, denorm_flush),
     "make the device flush them to zero; may be repeated"},
    {"entry-name", "NAME", FIELD(TEXT, entry_name), "call the one entry point this, such as main"},
    {"first-spec-id", "N", FIELD(NUMBER, first_spec_id),
     "number specialization constants from N (default: 0)"},
    {"reflect", "FILE", FIELD(TEXT, reflect), "also write the kernels' interface as JSON"},
    {"kernel-info", NULL, FIELD(SWITCH, kernel_info),
     "also reflect the arguments' types and qualifiers and the sizes of local variables, for "
     "OpenCL's queries"},
    {"bgra-buffers-as-rgba", NULL, FIELD(SWITCH, bgra_buffers_as_rgba),
     "the host binds an image1d_buffer_t of CL_BGRA and CL_UNORM_INT8 as RGBA, so swap red and "
     "blue"},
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
                                      .max_parameters = MOST_PARAMETERS,
                                      .heap_size = 8 << 20,
                                      .printf_buffer_size = 1 << 20};

SprigOptions *sprig_options_create(void) {
  Settings *settings = checked_realloc(NULL, sizeof *settings);
  *settings = (Settings){.options = default_options};
  return &settings->options;
}

void sprig_options_destroy(SprigOptions *options) {
  SprigOptions *both[] = {options ? ((Settings *)options)->profile : NULL, options};
  for (size_t i = 0; i < COUNT_OF(both); i++) {
    if (both[i])
      arena_free(&both[i]->arena);
    free(both[i]);
  }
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

static bool parse_some_flags(const char *choices, const char *value, unsigned *flags) {
  if (*value)
    return parse_flag(choices + 1, value, flags);
  unsigned bit = 1;
  for (const char *end = choices; (end = strpbrk(end + 1, "|]")); bit <<= 1)
    *flags |= bit;
  return true;
}

static bool parse_feature(const char *value, FeatureSet *features) {
  unsigned position;
  if (!parse_choice(FEATURE_CHOICES, value, &position))
    return false;
  *features |= FEATURE_BIT(position);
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

// Vulkan, "Limits": minSubgroupSize and maxSubgroupSize are powers of two.
static bool parse_sizes(Arena *arena, const char *value, unsigned sizes[2]) {
  char *most = arena_text(arena, value, strlen(value));
  const char *least = strsep(&most, ",");
  unsigned parsed[2];
  if (!most || !parse_number(least, &parsed[0]) || !parse_number(most, &parsed[1]) ||
      __builtin_popcount(parsed[0]) != 1 || __builtin_popcount(parsed[1]) != 1 ||
      parsed[0] > parsed[1])
    return false;
  memcpy(sizes, parsed, sizeof parsed);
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
  case OPTION_SOME_FLAGS:
    return parse_some_flags(option->value, value, field);
  case OPTION_FEATURES:
    return parse_feature(value, field);
  case OPTION_NUMBER:
    return parse_number(value, field);
  case OPTION_SIZES:
    return parse_sizes(&options->arena, value, field);
  case OPTION_DEVICE:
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

static const char *set_value(SprigOptions *options, const Option *option, const char *value) {
  Settings *settings = (Settings *)options;
  if (!store(options, option, value))
    return arena_printf(&options->arena, "option '%s' takes %s, not '%s'", option->name,
                        option->value ? option->value : "no value", value);
  settings->last_given[scope_of(option)] = option;
  vec_push(&options->arena, &settings->given, option);
  return NULL;
}

// Profiles.

static const char *const device_options[] = {"target",
                                             "spirv-max-version",
                                             "spirv-ext",
                                             "quirk",
                                             "no-quirk",
                                             "vulkan-version",
                                             "lacks",
                                             "has",
                                             "max-parameters",
                                             "max-push-constants",
                                             "sub-group-sizes",
                                             "fused-fma",
                                             "no-fused-fma",
                                             "ieee-divide-sqrt",
                                             "no-ieee-divide-sqrt",
                                             "denorm-preserve",
                                             "denorm-flush-to-zero"};

static const char *set_from_profile(SprigOptions *profile, const ProfileLine *line) {
  const Option *option = option_named(line->name);
  if (!option)
    return unknown_option(&profile->arena, line->name);
  for (size_t i = 0; i < COUNT_OF(device_options); i++)
    if (strcmp(device_options[i], line->name) == 0)
      return set_value(profile, option, line->value);
  return arena_printf(&profile->arena, "option '%s' does not describe a device", line->name);
}

static bool was_given(const Settings *settings, const Option *option) {
  vec_each(given, &settings->given)
    if (*given == option)
      return true;
  return false;
}

// Options that come later overwrite single values, or follow in the list of extensions, so the
// profile gives way to those that came earlier in the same manner.
static void adopt_profile(Settings *settings, SprigOptions *profile, const ProfileLines *lines) {
  SprigOptions *options = &settings->options;
  vec_each(line, lines) {
    const Option *option = option_named(line->name);
    bool is_single = option->kind == OPTION_CHOICE || option->kind == OPTION_NUMBER ||
                     option->kind == OPTION_SIZES;
    if (is_single && !was_given(settings, option))
      store(options, option, line->value);
  }
  Texts own = options->extensions;
  options->extensions = (Texts){0};
  vec_each(item, &profile->extensions)
    vec_push(&options->arena, &options->extensions, *item);
  vec_each(item, &own)
    vec_push(&options->arena, &options->extensions, *item);
  options->device = settings->profile = profile;
}

static const char *set_device(SprigOptions *options, const Option *option, const char *name) {
  Settings *settings = (Settings *)options;
  if (options->device)
    return "option 'device' can be given only once";
  ProfileLines lines = {0};
  const char *error = read_profile(&options->arena, name, &lines);
  SprigOptions *profile = sprig_options_create();
  for (uint32_t i = 0; i < lines.count && !error; i++)
    if ((error = set_from_profile(profile, &lines.items[i])))
      error = arena_printf(&options->arena, "%s:%u: %s", name, lines.items[i].number, error);
  if (error) {
    sprig_options_destroy(profile);
    return error;
  }
  adopt_profile(settings, profile, &lines);
  const Settings *stated = (const Settings *)profile;
  if (stated->last_given[FOR_VULKAN])
    settings->last_given[FOR_VULKAN] = option;
  if (was_given(stated, option_named("target")))
    settings->last_given[profile->target] = option;
  return NULL;
}

const char *options_set(SprigOptions *options, const char *name, const char *value) {
  const Option *option = option_named(name);
  if (!option)
    return unknown_option(&options->arena, name);
  return (option->kind == OPTION_DEVICE ? set_device : set_value)(options, option,
                                                                  value ? value : "");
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
