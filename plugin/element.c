#include "plugin/element.h"

#include "plugin/analyses.h"
#include "plugin/options.h"
#include "plugin/output.h"
#include "plugin/pipeline.h"
#include "plugin/result.h"
#include "plugin/runner.h"
#include "utils/llvm/extras.h"

#include <stdlib.h>

struct KeptRecords {
  Arena arena;
  Records records;
};

KeptRecords *records_create(void) {
  KeptRecords *records = checked_realloc(NULL, sizeof *records);
  *records = (KeptRecords){0};
  return records;
}

static void forget(KeptRecords *records) {
  arena_free(&records->arena);
  *records = (KeptRecords){0};
}

void records_destroy(KeptRecords *records) {
  forget(records);
  free(records);
}

typedef struct Element {
  const Pass *pass;         // at most one of
  const Analysis *analysis; // these two; neither means a whole translation
  KeptRecords *records;     // for either of those
  const char *options;
  size_t options_length;
  Writer *write; // for a host that has opened the output itself
  void *stream;
} Element;

static bool parse(const char *text, Element *element) {
  bool prints = starts_with(text, "print<");
  if (prints)
    text += strlen("print<");
  char name[64];
  size_t length = strcspn(text, prints ? ";>" : "<");
  if (length >= sizeof name || (text[length] ? text[strlen(text) - 1] != '>' : prints))
    return false;
  memcpy(name, text, length);
  name[length] = '\0';

  const char *options = text + length + (text[length] != '\0');
  *element = (Element){.options = options, .options_length = strlen(options) - (*options != '\0')};
  if (!starts_with(name, "sprig-"))
    return !prints && strcmp(name, "sprig") == 0;
  if (prints)
    element->analysis = find_analysis(name + strlen("sprig-"));
  else
    element->pass = pipeline_find_pass(name + strlen("sprig-"));
  return element->pass || element->analysis;
}

bool element_is_ours(const char *text) { return parse(text, &(Element){0}); }

static void run_alone(Unit *unit, SprigResult *result, const void *detail) {
  (void)result;
  const Element *element = detail;
  KeptRecords *kept = element->records;
  unit->arena = kept->arena; // an open unit has not used its own yet
  unit->records = kept->records;
  if (element->pass)
    run_pass(unit, element->pass);
  else if (!element->analysis->needs_lowering || pipeline_lower(unit))
    print_analysis(unit, element->analysis);
  *kept = (KeptRecords){unit->arena, unit->records};
  unit->arena = (Arena){0};
}

static const char *deliver(const Element *element, SprigOptions *options, const SprigResult *result,
                           LLVMModuleRef module) {
  fputs(sprig_result_log(result), stderr);
  vec_each(warning, &result->warnings)
    llvm_warn(module, arena_printf(&options->arena, "sprig: %s", *warning));
  if (result->error)
    return arena_printf(&options->arena, "%s", result->error);
  if (result->report)
    fputs(result->report, stderr);
  Outputs outputs = {0};
  Bytes bytes;
  const char *error = output_prepare(&options->arena, result, options, &outputs, &bytes);
  if (error)
    return error;
  if (!element->write && bytes.size)
    outputs_add(&options->arena, &outputs, "the module", options->out ? options->out : "-", bytes);
  error = outputs_write(&options->arena, &outputs);
  if (element->write && !error)
    element->write(element->stream, bytes.start, bytes.size);
  return error;
}

static char *run(const Element *element, LLVMModuleRef module) {
  SprigOptions *options = sprig_options_create();
  const char *error = options_set_all(options, element->options, element->options_length);
  if (!error && element->write && options->out)
    error = "option 'out' is for opt; here, give -o";
  if (!error) {
    SprigResult *result = element->pass || element->analysis
                              ? result_of(module, options, run_alone, element)
                              : sprig_translate(module, options);
    error = deliver(element, options, result, module);
    sprig_result_destroy(result);
  }
  char *copy = error ? heap_printf("%s", error) : NULL;
  sprig_options_destroy(options);
  return copy;
}

char *element_run(const char *text, LLVMModuleRef module, KeptRecords *records) {
  Element element;
  if (!parse(text, &element))
    return heap_printf("there is no pass '%s'", text);
  if (!element.pass && (!element.analysis || element.analysis->needs_lowering))
    forget(records); // the whole pipeline makes its own
  element.records = records;
  return run(&element, module);
}

bool element_generates_for(const char *triple) {
  return starts_with(triple, "spirv") && !is_shader_triple(triple);
}

char *element_generate(const char *options, LLVMModuleRef module, Writer *write, void *stream) {
  return run(
      &(Element){
          .options = options, .options_length = strlen(options), .write = write, .stream = stream},
      module);
}
