#include "emit/source_names.h"

#include "analysis/source_names.h"

static void add_names(Emitter *e, const char *symbol) {
  enum { LONGEST_NAME = 1 << 16 }; // two of them fit in one instruction
  Arena *scratch = &e->unit->scratch;
  SourceNames names = source_names_of(scratch, symbol);
  if (names.plain && strlen(names.full) < LONGEST_NAME)
    module_string(&e->module,
                  arena_printf(scratch, "sprig.name %s\n%s\n%s", symbol, names.plain, names.full));
}

void emit_source_names(Emitter *e) {
  each_function(function, e->unit->module)
    if (is_kernel(function))
      add_names(e, name_of(function));
  each_global(variable, e->unit->module)
    if (LLVMIsExternallyInitialized(variable))
      add_names(e, name_of(variable));
  vec_each(variable, &e->unit->records.interface.variables)
    add_names(e, variable->text);
}
