// The interface as JSON, for hosts that are written by hand. docs/vulkan.md describes the format.
#include "analysis/source_names.h"
#include "emit/vulkan/resources.h"
#include "emit/vulkan/vulkan.h"
#include "utils/llvm/extras.h"

static void print_text(FILE *out, const char *key, const char *text) {
  char *quoted = llvm_json_string(text);
  fprintf(out, "%s%s", key, quoted);
  LLVMDisposeMessage(quoted);
}

static void print_field(FILE *out, FieldValue field) {
  fprintf(out, ", \"%s\": %s", field.name, field.is_list ? "[" : "");
  if (field.text)
    print_text(out, "", field.text);
  for (unsigned i = 0; i < field.count; i++)
    fprintf(out, "%s%u", i ? ", " : "", field.numbers[i]);
  fputs(field.is_list ? "]" : "", out);
}

static void print_resources(FILE *out, Unit *unit, const Resources *resources, int indent) {
  vec_each(resource, resources) {
    const ResourceFormat *format = resource_format(resource->kind);
    fprintf(out, "%s\n%*s{\"kind\": \"%s\"", resource == resources->items ? "" : ",", indent, "",
            format->name);
    if (resource->name)
      print_text(out, ", \"name\": ", resource->name);
    for (const ResourceField *field = format->fields; *field; field++)
      print_field(out, field_value(unit, resource, *field));
    fputc('}', out);
  }
}

// Closes the list before it and leaves its own open, unless it is empty.
static void print_further_list(FILE *out, Unit *unit, const char *key, const Resources *resources,
                               int indent) {
  if (resources->count)
    fprintf(out, "], \"%s\": [", key);
  print_resources(out, unit, resources, indent);
}

static void print_kernel(FILE *out, Unit *unit, const KernelInterface *kernel) {
  print_text(out, "\n    {\"name\": ", kernel->name);
  SourceNames source = source_names_of(&unit->scratch, kernel->name);
  if (source.plain)
    print_text(out, ", \"source_name\": ", source.plain);
  print_text(out, ", \"entry_point\": ", entry_name(unit, kernel));
  print_field(out, (FieldValue){"push_constant_size", &kernel->push_constant_size, .count = 1});
  if (*kernel->required_size)
    print_field(out, (FieldValue){"required_work_group_size", kernel->required_size, DIMENSIONS,
                                  .is_list = true});
  if (kernel->required_sub_group_size)
    print_field(
        out, (FieldValue){"required_sub_group_size", &kernel->required_sub_group_size, .count = 1});
  fputs(", \"arguments\": [", out);
  print_resources(out, unit, &kernel->arguments, 6);
  print_further_list(out, unit, "facts", &kernel->facts, 6);
  print_further_list(out, unit, "launch", &kernel->launch, 6);
  fputs("]}", out);
}

static void print_needs(FILE *out, const Module *module) {
  fprintf(out, "  \"spirv_version\": \"1.%u\",\n  \"extensions\": [", module->version);
  vec_each(extension, &module->extensions)
    print_text(out, extension == module->extensions.items ? "" : ", ", *extension);
  fputs("],\n  \"features\": [", out);
  const char *separator = "";
  for (Feature feature = 0; feature < FEATURE_COUNT; feature++)
    if (module->features >> feature & 1) {
      print_text(out, separator, feature_name(feature));
      separator = ", ";
    }
  fputs("],\n", out);
}

static void print_assumptions(FILE *out, unsigned assumptions) {
  fputs("  \"assumes\": [", out);
  for (Assumption one = 0; one < ASSUMPTION_COUNT; one++)
    if (assumptions >> one & 1)
      print_text(out, assumptions & ((1U << one) - 1) ? ", " : "", assumption_name(one));
  fputs("],\n", out);
}

char *reflection_json(const Module *module) {
  Unit *unit = module->unit;
  char *text;
  size_t length;
  FILE *out = open_memstream(&text, &length);
  if (!out)
    llvm_out_of_memory();
  fputs("{\n", out);
  print_needs(out, module);
  print_assumptions(out, unit->records.interface.assumptions);
  fputs("  \"shared\": [", out);
  print_resources(out, unit, &unit->records.interface.shared, 4);
  print_further_list(out, unit, "variables", &unit->records.interface.variables, 4);
  print_further_list(out, unit, "shortcuts", &unit->records.interface.shortcuts, 4);
  fputs("],\n  \"kernels\": [", out);
  vec_each(kernel, &unit->records.interface.kernels) {
    fputs(kernel == unit->records.interface.kernels.items ? "" : ",", out);
    print_kernel(out, unit, kernel);
  }
  fputs("]\n}\n", out);
  fclose(out);
  return text;
}
