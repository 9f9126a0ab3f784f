// Capabilities, extensions and the version: what a module asks of its consumer, and the refusal
// when it cannot have that.
#include "emit/module.h"

Id module_refuse(Module *module, const char *format, ...) {
  if (module->unit->error)
    return 0;
  va_list arguments;
  va_start(arguments, format);
  unit_error(module->unit, module->where, "%s", arena_vprintf(&module->arena, format, arguments));
  va_end(arguments);
  return 0;
}

bool module_has_capability(const Module *module, SpvCapability capability) {
  vec_each(declared, &module->capabilities)
    if (*declared == capability)
      return true;
  return false;
}

void module_add_extension(Module *module, const char *extension) {
  vec_each(declared, &module->extensions)
    if (strcmp(*declared, extension) == 0)
      return;
  vec_push(&module->arena, &module->extensions, extension);
}

// What the user must change to allow a later version.
static const char *version_limit(Module *module, unsigned version) {
  const SprigOptions *options = module->unit->options;
  if (version > options->max_version)
    return arena_printf(&module->arena, "--spirv-max-version=1.%u", version);
  return version > target_for(options).max_version ? "a later --vulkan-version"
                                                   : "a later version in the triple";
}

static void refuse_feature(Module *module, const char *what, unsigned version,
                           const char *extension) {
  Arena *arena = &module->arena;
  const char *by_version = version == NOT_CORE ? ""
                                               : arena_printf(arena, "SPIR-V 1.%u (%s)", version,
                                                              version_limit(module, version));
  const char *by_extension =
      *extension ? arena_printf(arena, "%s (--spirv-ext=+%s)", extension, extension) : "";
  module_refuse(module, "%s needs %s%s%s, which is not allowed", what, by_version,
                *by_version && *by_extension ? " or " : "", by_extension);
}

// An extension that the user allows goes before a higher version, which more drivers would refuse.
static void require_feature(Module *module, const char *what, unsigned version,
                            const char *extension) {
  const Target *target = &module->unit->target;
  if (version <= target->min_version)
    return;
  if (*extension && !target_knows_extension(target, extension)) {
    if (version == NOT_CORE) {
      module_refuse(module, "%s needs %s, which a Vulkan compute shader cannot use", what,
                    extension);
      return;
    }
    extension = "";
  }
  if (*extension && target_allows(target, extension))
    module_add_extension(module, extension);
  else if (version > target->max_version)
    refuse_feature(module, what, version, extension);
  else if (version > module->version)
    module->version = version;
}

static const char *extension_for(const Module *module, const GrammarEntry *entry) {
  const Target *target = &module->unit->target;
  bool takes_other = *entry->other_extension && !target_allows(target, entry->extension) &&
                     target_prefers(target, entry->other_extension);
  return takes_other ? entry->other_extension : entry->extension;
}

void require_extension(Module *module, const char *extension, const char *what) {
  require_feature(module, what, NOT_CORE, extension);
}

void require_version(Module *module, unsigned minor, const char *what) {
  require_feature(module, what, minor, "");
}

bool require_if_takes_ids(Module *module, const GrammarEntry *entry) {
  bool takes_ids = entry->operand_count && is_id_operand(&entry->operands[0]);
  if (takes_ids)
    require_version(module, 2, entry->name);
  return takes_ids;
}

// Whether a capability brings in the other API's model: Shader on OpenCL, Kernel on Vulkan.
static bool is_foreign(const Module *module, SpvCapability capability) {
  for (;;) {
    if (capability == SpvCapabilityKernel || capability == SpvCapabilityShader)
      return capability != module->unit->target.model;
    const GrammarEntry *entry = grammar_by_value(&grammar_capabilities, capability);
    if (!entry->capability_count)
      return false;
    capability = (SpvCapability)entry->capabilities[0];
  }
}

void require_device_feature(Module *module, Feature feature) {
  if (!target_has(&module->unit->target, feature))
    module_refuse(module, "this needs the device feature %s, which --lacks rules out",
                  feature_name(feature));
  module->features |= FEATURE_BIT(feature);
}

static void require_feature_for(Module *module, SpvCapability capability) {
#define FEATURE_CAPABILITY(ours, vulkan, capability) SpvCapability##capability,
  static const SpvCapability capabilities[] = {DEVICE_FEATURES(FEATURE_CAPABILITY)};
  for (Feature feature = 0; feature < FEATURE_COUNT; feature++)
    if (capabilities[feature] == capability)
      require_device_feature(module, feature);
}

// For each global, the first thing in it that needs the capability.
static void note_capability(Module *module, SpvCapability capability) {
  LLVMValueRef where = module->where;
  LLVMValueRef owner = where && LLVMIsAInstruction(where) ? function_of(where) : where;
  uint64_t key = (uintptr_t)owner ^ ((uint64_t)capability + 1) << 48;
  const GrammarEntry *entry = grammar_by_value(&grammar_capabilities, capability);
  if (entry && !map_entry(&module->arena, &module->noted, key)->number++)
    add_note(module->unit, NOTE_CAPABILITY, NULL, where, entry->name,
             construct_text(&module->arena, where));
}

void require_capability(Module *module, SpvCapability capability) {
  if (module->unit->options->report)
    note_capability(module, capability);
  if (module_has_capability(module, capability))
    return;
  const GrammarEntry *entry = grammar_by_value(&grammar_capabilities, capability);
  if (!entry) {
    module_refuse(module, "capability %u " NOT_IN_HEADERS, capability);
    return;
  }
  const char *what = arena_printf(&module->arena, "the %s capability", entry->name);
  if (is_foreign(module, capability) || target_lacks_capability(&module->unit->target, capability))
    module_refuse(module, "this needs %s, which the target does not have", what);
  require_feature_for(module, capability);
  require_feature(module, what, entry->version, extension_for(module, entry));
  vec_push(&module->arena, &module->capabilities, capability);
}

static SpvCapability capability_for(const Module *module, const GrammarEntry *entry) {
  unsigned chosen = 0;
  for (unsigned i = 1; i < entry->capability_count; i++)
    if (entry->capabilities[i] == module->unit->target.model ||
        is_foreign(module, entry->capabilities[chosen]))
      chosen = i;
  return (SpvCapability)entry->capabilities[chosen];
}

// An entry that is not core and names no extension comes with that of its capability.
static bool has_own_requirement(const GrammarEntry *entry) {
  return *entry->extension || entry->version != NOT_CORE;
}

static bool allows_feature(const Module *module, const GrammarEntry *entry) {
  const Target *target = &module->unit->target;
  return !has_own_requirement(entry) || entry->version <= target->max_version ||
         (*entry->extension && target_allows(target, extension_for(module, entry)));
}

bool module_allows_capability(const Module *module, SpvCapability capability) {
  const GrammarEntry *entry = grammar_by_value(&grammar_capabilities, capability);
  return entry && !is_foreign(module, capability) && allows_feature(module, entry);
}

bool module_allows(const Module *module, const GrammarEntry *entry) {
  return entry && allows_feature(module, entry) &&
         (!entry->capability_count ||
          module_allows_capability(module, capability_for(module, entry)));
}

void require_entry(Module *module, const GrammarEntry *entry) {
  if (entry->capability_count)
    require_capability(module, capability_for(module, entry));
  if (has_own_requirement(entry))
    require_feature(module, entry->name, entry->version, extension_for(module, entry));
}
