// For a mangled symbol, a module has the string "sprig.name SYMBOL\nPLAIN\nFULL", as in
// _Z6reduceIfEvPT_, reduce<float> and void reduce<float>(float*).
#include "runtime/names.h"

static bool starts_with(const char *text, const char *start) {
  return strncmp(text, start, strlen(start)) == 0;
}

static bool is_line(const char *text, const char *line) {
  return starts_with(text, line) && (text[strlen(line)] == '\n' || !text[strlen(line)]);
}

Error find_symbol(const Code *code, const char *name, Text *symbol) {
  static const char START[] = "sprig.name ";
  const char *found = name, *found_full = NULL;
  each_spirv_instruction(at, &code->spirv) {
    if (at.op == SpvOpFunction)
      break;
    if (at.op != SpvOpString || !starts_with(spirv_string(at, 0), START))
      continue;
    const char *own = spirv_string(at, 0) + strlen(START);
    const char *plain = strchr(own, '\n'), *full = strrchr(own, '\n');
    if (!plain || (!is_line(plain + 1, name) && !is_line(full + 1, name)))
      continue;
    if (found_full)
      return INVALID("'%s' is ambiguous in %s; give a whole name, such as '%s' or '%s'", name,
                     code->name, found_full, full + 1);
    found = own;
    found_full = full + 1;
  }
  text_add(symbol, found, found_full ? strcspn(found, "\n") : strlen(found));
  return text_error(symbol);
}

static bool has_entry_point(const Code *code, const char *symbol, size_t *index) {
  for (*index = 0; *index < code->entry_point_count; ++*index)
    if (strcmp(code->entry_points[*index].name, symbol) == 0)
      return true;
  return false;
}

// The kernels that the translator adds for the host do not count.
static Error find_only_kernel(const Code *code, size_t *index) {
  size_t count = 0;
  for (size_t i = code->entry_point_count; i--;) {
    const char *name = code->entry_points[i].name;
    if (!starts_with(name, VARIABLE_KERNEL) && !starts_with(name, "__sprig_")) {
      *index = i;
      count++;
    }
  }
  if (count > 1)
    return INVALID("%s has %zu kernels; choose one, such as %s", code->name, count,
                   code->entry_points[*index].name);
  return count ? NULL : NOT_FOUND("%s has no kernel", code->name);
}

Error find_entry_point(const Code *code, const char *name, size_t *index) {
  if (!name)
    return find_only_kernel(code, index);
  if (has_entry_point(code, name, index))
    return NULL;
  Text symbol = {0};
  Error error = find_symbol(code, name, &symbol);
  if (!error && !has_entry_point(code, symbol.data, index))
    error = NOT_FOUND("%s has no kernel named '%s'", code->name, name);
  free(symbol.data);
  return error;
}
