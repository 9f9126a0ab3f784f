#include "plugin/element.h"

#include "plugin/options.h"
#include "plugin/output.h"
#include "plugin/pipeline.h"
#include "plugin/result.h"
#include "plugin/runner.h"

typedef struct Element {
  const Pass *pass;         // at most one of
  const Analysis *analysis; // these two; neither means a whole translation
  const char *options;
  size_t options_length;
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
    element->analysis = pipeline_find_analysis(name + strlen("sprig-"));
  else
    element->pass = pipeline_find_pass(name + strlen("sprig-"));
  return element->pass || element->analysis;
}

bool element_is_ours(const char *text) { return parse(text, &(Element){0}); }

static void run_alone(Unit *unit, SprigResult *result, const void *detail) {
  (void)result;
  const Element *element = detail;
  if (element->pass)
    run_pass(unit, element->pass);
  else if (!element->analysis->needs_lowering || pipeline_lower(unit))
    print_analysis(unit, element->analysis);
}

static char *run(const Element *element, SprigOptions *options, LLVMModuleRef module) {
  const char *wrong = options_set_all(options, element->options, element->options_length);
  if (wrong)
    return heap_printf("%s", wrong);
  SprigResult *result = element->pass || element->analysis
                            ? result_of(module, options, run_alone, element)
                            : sprig_translate(module, options);
  char *error = output_result(result, options, options->out ? options->out : "-");
  sprig_result_destroy(result);
  return error;
}

char *element_run(const char *text, LLVMModuleRef module) {
  Element element;
  if (!parse(text, &element))
    return heap_printf("there is no pass '%s'", text);
  SprigOptions *options = sprig_options_create();
  char *error = run(&element, options, module);
  sprig_options_destroy(options);
  return error;
}
