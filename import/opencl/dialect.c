// OpenCL C's names. A prefix or a suffix that varies a builtin goes into the callee, and the rest
// of the name picks a row of builtins.c.
#include "import/opencl/builtins.h"

// In the order of SpvGroupOperation.
static const char *const group_operations[] = {"reduce_", "scan_inclusive_", "scan_exclusive_"};

// vstore_half4_rte is in the table as vstore_halfn_r.
static const char *vector_memory_stem(Decoder *decoder, char *name) {
  cut_rounding(decoder->callee, name);
  size_t length = strcspn(name, "0123456789");
  if (name[length + strspn(name + length, "0123456789")])
    return "";
  return arena_printf(decoder->arena, "%.*s%s%s", (int)length, name, name[length] ? "n" : "",
                      decoder->callee->rounding == NO_ROUNDING ? "" : "_r");
}

static const char *conversion_stem(Decoder *decoder, char *type) {
  Callee *callee = decoder->callee;
  cut_rounding(callee, type);
  callee->saturates = cut_suffix(type, "_sat");
  if (callee->number_class == CLASS_OTHER) // only the name can say whether there is a sign
    return "";
  return opencl_type_named(decoder->unit, type, &callee->result_class) == decoder->result
             ? "convert"
             : "";
}

static const char *image_stem(Callee *callee, char *name) {
  callee->result_class = cut_suffix(name, "ui") ? CLASS_UNSIGNED : CLASS_SIGNED;
  bool has_texel = callee->result_class == CLASS_UNSIGNED || cut_suffix(name, "f") ||
                   cut_suffix(name, "h") || cut_suffix(name, "i");
  return has_texel ? name : "";
}

// The types say what a block's suffix does, as in intel_sub_group_block_read_us4.
static const char *intel_stem(char *name) {
  static const char *const types[] = {"_ui", "_us", "_uc", "_ul"};
  name[strcspn(name, "0123456789")] = '\0';
  for (size_t i = 0; i < COUNT_OF(types); i++)
    cut_suffix(name, types[i]);
  return name;
}

// The name under which the table lists a builtin. What is cut from it goes into the callee.
static const char *opencl_stem(Decoder *decoder, char *name) {
  Callee *callee = decoder->callee;
  if (starts_with(name, "vload") || starts_with(name, "vstore"))
    return vector_memory_stem(decoder, name);
  if (cut_at(name, "convert_"))
    return conversion_stem(decoder, name);
  if (starts_with(name, "atom_"))
    return arena_printf(decoder->arena, "atomic%s", name + strlen("atom"));
  if (starts_with(name, "atomic_"))
    cut_suffix(name, "_explicit");
  if (starts_with(name, "read_image") || starts_with(name, "write_image"))
    return image_stem(callee, name);

  // Without the extension, an OpenCL driver that has Intel's functions links them as imports.
  if (starts_with(name, "intel_sub_group_")) {
    const Target *target = &decoder->unit->target;
    if (target->links && !target_allows(target, "SPV_INTEL_subgroups"))
      return "";
    if (strstr(name, "_shuffle") || strstr(name, "_block_"))
      return intel_stem(name);
    cut_at(name, "intel_");
  }

  char *prefix = name + strspn(name, "_");
  if (starts_with(prefix, "group_"))
    return "";
  if (starts_with(prefix, "sub_group_"))
    callee->scope = SpvScopeSubgroup;
  else if (!starts_with(prefix, "work_group_"))
    return name;
  cut_at(prefix, callee->scope == SpvScopeSubgroup ? "sub_" : "work_");
  for (unsigned i = 0; i < COUNT_OF(group_operations); i++)
    if (cut_at(strstr(name, group_operations[i]), group_operations[i]))
      callee->group_operation = (SpvGroupOperation)i;
  return name;
}

// Only printf and the functions that clang calls by itself are not mangled.
static bool decode(Decoder *decoder) {
  char *name = decoder->name;
  if (!decoder->has_builtin_types && !starts_with(name, "__") && strcmp(name, "printf") != 0)
    return false;
  take_row_named(decoder, opencl_builtins, opencl_stem(decoder, name));
  return true;
}

const Dialect opencl_dialect = {decode};
